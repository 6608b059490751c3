store_needs = [runtime, dependency('sqlite3')]
store_lib = static_library(
  'store',
  'api_tokens.c',
  'channels.c',
  'chat.c',
  'game_commit.c',
  'game_lists.c',
  'game_reads.c',
  'game_rows.c',
  'mail_links.c',
  'maps.c',
  'notes.c',
  'outbox.c',
  'outbox_adding.c',
  'ratings.c',
  'rows.c',
  'service.c',
  'sqlite/migrate.c',
  'sqlite/open.c',
  'sqlite/statements.c',
  'store.c',
  'users.c',
  embedded['sqlite_migration_assets'],
  dependencies: store_needs,
)
store = declare_dependency(link_with: store_lib, dependencies: store_needs)
layers += {'store': [store_lib, store_needs]}
