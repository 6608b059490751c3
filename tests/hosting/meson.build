# What -Dpostgres=disabled gives, for the cost of a link: these symbols keep the driver out.
executable(
  'turnkeep-without-postgres',
  '../../server/store/postgres/absent.c',
  objects: turnkeep.extract_all_objects(recursive: false),
  dependencies: api,
  build_by_default: false,
)
