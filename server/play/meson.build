play_needs = [store]
play_lib = static_library(
  'play',
  'bots.c',
  'clocks.c',
  'draft.c',
  'game.c',
  'load.c',
  'notices.c',
  'play.c',
  'progress.c',
  'rematch.c',
  'replay.c',
  'scheduler.c',
  'setups.c',
  'tables.c',
  'thinkers.c',
  'turns.c',
  'undo.c',
  'upkeep.c',
  'verifier.c',
  dependencies: play_needs,
)
play = declare_dependency(link_with: play_lib, dependencies: play_needs)
layers += {'play': [play_lib, play_needs]}
