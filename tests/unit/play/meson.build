unit_tests += {'play': {'sources': files('progress.c', 'setups.c'), 'dependencies': [play]}}
