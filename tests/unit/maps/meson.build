unit_tests += {'maps': {'sources': files('declarations.c')}}
