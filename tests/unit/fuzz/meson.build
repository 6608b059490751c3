unit_tests += {'fuzz': {'sources': files('targets.c'), 'dependencies': [fuzz]}}
