executable(
  'turnkeep-faulty',
  'server/checkpoints.c',
  'server/disk.c',
  'server/faults.c',
  'server/rules.c',
  objects: turnkeep.extract_all_objects(recursive: false),
  dependencies: api,
  link_args: '-Wl,--wrap=rulesets_find_version,--wrap=sqlite3_wal_hook',
  build_by_default: false,
)
