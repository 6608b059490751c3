runtime_libraries = [common, dependency('libuv'), dependency('inih'), dependency('threads')]
runtime_lib = static_library(
  'runtime',
  'runtime/arena.c',
  'runtime/ids.c',
  'runtime/log.c',
  'runtime/map.c',
  'runtime/pool.c',
  'runtime/runtime.c',
  'runtime/settings.c',
  'runtime/settings_file.c',
  'runtime/text.c',
  'runtime/times.c',
  dependencies: runtime_libraries,
)
runtime = declare_dependency(link_with: runtime_lib, dependencies: runtime_libraries)

cli_sources = files(
  'cli/command.c',
  'cli/main.c',
  'cli/selfplay.c',
  'cli/selfplay_usage.c',
)
