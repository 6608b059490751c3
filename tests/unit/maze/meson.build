unit_tests += {'maze': {'sources': files('levels.c', 'rules.c', 'secrets.c', 'table.c')}}
