targets = files('import.c', 'json.c', 'maps.c', 'request.c')
foreach id, game : games
  targets += game.get('fuzz', [])
endforeach
fuzz_lib = static_library(
  'fuzz',
  targets,
  'libfuzzer.c',
  'local_server.c',
  'request_seeds.c',
  'ruleset.c',
  'targets.c',
  dependencies: api,
)
fuzz = declare_dependency(link_whole: fuzz_lib, dependencies: [tested_site, tested_games])

# scripts/fuzz sets up such a build.
if '-fsanitize=fuzzer-no-link' in get_option('c_args')
  executable('fuzzer', dependencies: fuzz, link_args: '-fsanitize=fuzzer')
endif
