# Each test of sql.h runs on SQLite, and on a PostgreSQL that with-postgres.js starts.
if libpq.found()
  unit_tests += {
    'store': {
      'sources': files('checkpoints.c', 'hosts.c', 'location.c', 'news.c', 'sql.c'),
      'dependencies': [store],
      'runner': files('../../support/with-postgres.js'),
    },
  }
endif
