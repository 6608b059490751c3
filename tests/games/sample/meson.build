game = {'rules': files('rules/play.c', 'rules/sample.c', 'rules/setup.c')}
