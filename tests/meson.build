# The server as it is shipped, with the tests' own games too, and luck that can be repeated.
tested_server = declare_dependency(
  sources: files('support/seeded_luck.c'),
  dependencies: tested_program,
  link_args: '-Wl,--wrap=luck_draw',
)
executable('turnkeep', dependencies: tested_server, build_by_default: false)

# Only a debug build has unit tests, so a plain one needs no Check. scripts/test makes build-test/.
if get_option('debug')
  subdir('fuzz')
  check = dependency('check', include_type: 'system', required: false)
  if check.found()
    subdir('unit')
  endif
endif

subdir('bench')
subdir('faults')
subdir('hosting')
