# Only a debug build has unit tests, so a plain one needs no Check. scripts/test makes build-test/.
if get_option('debug')
  subdir('fuzz')
  check = dependency('check', include_type: 'system', required: false)
  if check.found()
    subdir('unit')
  endif
endif

executable('load', 'bench/load.c', dependencies: runtime, build_by_default: get_option('debug'))
