# Prometheus's alerts for the job "turnkeep". Name this file under rule_files.
groups:
  - name: turnkeep
    rules:
      - alert: TurnkeepDown
        expr: up{job="turnkeep"} == 0 or absent(up{job="turnkeep"})
        for: 2m
        annotations:
          summary: A server does not answer, or refuses Prometheus's token.
      - alert: TurnkeepCannotWrite
        expr: turnkeep_ready == 0
        for: 1m
        annotations:
          summary: A server cannot write to its database.
      # Only a server with [backups] folder has this metric. The hours are every_hours, and two more.
      - alert: TurnkeepBackupIsOld
        expr: time() - turnkeep_backup_timestamp_seconds > 26 * 3600
        for: 30m
        annotations:
          summary: The last backup is over 26 hours old.
      - alert: TurnkeepTooBusy
        expr: increase(turnkeep_queue_refusals_total[10m]) > 0
        annotations:
          summary: A full queue has refused requests.
