executable(
  'turnkeep-faulty',
  'server/checkpoints.c',
  'server/disk.c',
  'server/failing.c',
  'server/faults.c',
  'server/rules.c',
  dependencies: tested_server,
  link_args: '-Wl,--wrap=rulesets_find_version,--wrap=sqlite3_wal_hook',
  build_by_default: false,
)
