fuzz_lib = static_library(
  'fuzz',
  'fen.c',
  'import.c',
  'json.c',
  'libfuzzer.c',
  'local_server.c',
  'maps.c',
  'request.c',
  'request_seeds.c',
  'ruleset.c',
  'targets.c',
  dependencies: api,
)
fuzz = declare_dependency(link_with: fuzz_lib, dependencies: [tested_site, tested_games])

# scripts/fuzz sets up such a build.
if '-fsanitize=fuzzer-no-link' in get_option('c_args')
  executable('fuzzer', link_whole: fuzz_lib, dependencies: [tested_site, tested_games], link_args: '-fsanitize=fuzzer')
endif
