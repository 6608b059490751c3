conformance_lib = static_library(
  'conformance',
  'check_actions.c',
  'check_bots.c',
  'check_legal.c',
  'check_seats.c',
  'check_secrets.c',
  'check_setup.c',
  'check_storage.c',
  'game.c',
  'mutate.c',
  'playthrough.c',
  'trial.c',
  'trial_moves.c',
  dependencies: common,
)
conformance = declare_dependency(link_with: conformance_lib, dependencies: common)

executable('play-checked', 'play_checked.c', dependencies: [conformance, tested_games])

unit_tests += {
  'conformance': {
    'sources': files('faults.c', 'match.c', 'rulesets.c', 'shelf.c', 'stored.c', 'tables.c', 'toy.c'),
    'c_args': ['-DSOURCE_ROOT="@0@"'.format(meson.project_source_root())],
    'dependencies': [conformance, dependency('threads')],
    'priority': 1,
  },
}
