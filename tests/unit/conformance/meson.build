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

executable('play-checked', 'play_checked.c', dependencies: conformance)

playthroughs = custom_target(
  'playthrough_assets',
  output: 'playthrough_assets.c',
  depfile: 'playthrough_assets.d',
  command: [
    embed,
    'playthrough_assets',
    meson.project_source_root() / 'tests/playthroughs',
    '@OUTPUT@',
    '@DEPFILE@',
  ],
)

unit_tests += {
  'conformance': {
    'sources': [
      files('faults.c', 'match.c', 'rulesets.c', 'stored.c', 'tables.c', 'toy.c'),
      playthroughs,
    ],
    'dependencies': [conformance],
    'priority': 1,
  },
}
