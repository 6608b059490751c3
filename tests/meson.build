# The server as it is shipped, with the tests' own games too.
executable('turnkeep', dependencies: tested_program, build_by_default: false)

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
