subdir('runtime')
subdir('http')
subdir('store')
subdir('play')
subdir('notify')
subdir('api')

cli_sources = files(
  'cli/command.c',
  'cli/main.c',
  'cli/selfplay.c',
  'cli/selfplay_usage.c',
  'cli/serve.c',
)
