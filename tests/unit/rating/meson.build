unit_tests += {'rating': {'sources': files('rating.c')}}
