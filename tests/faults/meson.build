executable(
  'turnkeep-faulty',
  'server/disk.c',
  'server/faults.c',
  'server/rules.c',
  objects: turnkeep.extract_all_objects(recursive: false),
  dependencies: api,
  link_args: '-Wl,--wrap=rulesets_find_version',
  build_by_default: false,
)
