game = {'rules': files('rules/goofspiel.c'), 'tests': files('tests/sealed.c')}
