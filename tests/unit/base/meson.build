unit_tests += {'base': {'sources': files('utf8.c')}}
