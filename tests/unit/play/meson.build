unit_tests += {'play': {'sources': files('setups.c'), 'dependencies': [play]}}
