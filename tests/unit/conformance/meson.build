executable('play-checked', 'play_checked.c', dependencies: tested_games)

unit_tests += {
  'conformance': {
    'sources': files('faults.c', 'match.c', 'rulesets.c', 'shelf.c', 'stored.c', 'toy.c'),
    'c_args': ['-DSOURCE_ROOT="@0@"'.format(meson.project_source_root())],
    'priority': 1,
  },
}
