unit_tests += {'play': {'sources': files('nights.c', 'progress.c', 'setups.c'), 'dependencies': [play]}}
