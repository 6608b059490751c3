libpq = dependency('libpq', version: '>= 14', required: get_option('postgres'), include_type: 'system')
postgres_sources = files('postgres/absent.c')
if libpq.found()
  postgres_sources = [
    'postgres/connect.c',
    'postgres/inspect.c',
    'postgres/listen.c',
    'postgres/migrate.c',
    'postgres/presence.c',
    'postgres/statements.c',
    'postgres/wire.c',
    embedded['postgres_migration_assets'],
  ]
endif

store_needs = [runtime, dependency('sqlite3'), libpq]
store_lib = static_library(
  'store',
  'api_tokens.c',
  'audit.c',
  'backups.c',
  'channels.c',
  'chat.c',
  'copy.c',
  'copy_rows.c',
  'copy_tables.c',
  'due_games.c',
  'game_commit.c',
  'game_lists.c',
  'game_reads.c',
  'game_rows.c',
  'inspection.c',
  'jobs.c',
  'json_rows.c',
  'location.c',
  'mail_links.c',
  'maps.c',
  'moderation.c',
  'news_items.c',
  'news_reader.c',
  'notes.c',
  'outbox.c',
  'outbox_adding.c',
  'personal_data.c',
  'ratings.c',
  'reports.c',
  'rows.c',
  'service.c',
  'setup_sweep.c',
  'setups.c',
  'sql.c',
  'sqlite/backup.c',
  'sqlite/inspect.c',
  'sqlite/migrate.c',
  'sqlite/open.c',
  'sqlite/statements.c',
  'store.c',
  'users.c',
  embedded['sqlite_migration_assets'],
  postgres_sources,
  dependencies: store_needs,
)
store = declare_dependency(link_with: store_lib, dependencies: store_needs)
layers += {'store': [store_lib, store_needs]}
