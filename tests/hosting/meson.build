# What -Dpostgres=disabled gives, for the cost of a link: these symbols keep the driver out.
executable(
  'turnkeep-without-postgres',
  '../../server/store/postgres/absent.c',
  dependencies: shipped_program,
  build_by_default: false,
)
