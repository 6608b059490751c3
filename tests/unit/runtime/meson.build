unit_tests += {
  'runtime': {
    'sources': files(
      'arena.c',
      'ids.c',
      'log.c',
      'dict.c',
      'memo.c',
      'pool.c',
      'runtime.c',
      'settings.c',
      'settings_file.c',
      'shares.c',
      'steps.c',
      'text.c',
      'times.c',
      'zones.c',
    ),
    'dependencies': [runtime],
  },
}
