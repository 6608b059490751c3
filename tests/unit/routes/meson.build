unit_tests += {'routes': {'sources': files('described.c'), 'dependencies': [tested_site]}}
