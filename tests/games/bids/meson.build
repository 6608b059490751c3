game = {'rules': files('rules/bids.c'), 'tests': files('tests/sealed.c')}
