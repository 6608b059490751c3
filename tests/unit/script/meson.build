unit_tests += {
  'script': {'sources': files('boards.c', 'choices.c', 'declaring.c', 'limits.c', 'play.c', 'secrets.c', 'values.c')},
}
