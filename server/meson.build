subdir('runtime')
subdir('http')
subdir('store')
subdir('play')
subdir('notify')
subdir('api')

cli_lib = static_library(
  'cli',
  'cli/backup.c',
  'cli/command.c',
  'cli/copy.c',
  'cli/copy_progress.c',
  'cli/game/advice.c',
  'cli/game/check.c',
  'cli/game/folder.c',
  'cli/game/game.c',
  'cli/game/new.c',
  'cli/game/playout.c',
  'cli/game_flags.c',
  'cli/main.c',
  'cli/map.c',
  'cli/map_files.c',
  'cli/map_generate.c',
  'cli/own_map.c',
  'cli/password_prompt.c',
  'cli/perft.c',
  'cli/progress_bar.c',
  'cli/selfplay.c',
  'cli/selfplay_usage.c',
  'cli/serve.c',
  'cli/setting_flags.c',
  'cli/user.c',
  'cli/verify.c',
  embedded['new_game_assets'],
  dependencies: api,
)
