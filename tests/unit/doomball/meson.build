unit_tests += {
  'doomball': {
    'sources': files('bots.c', 'combat.c', 'reach.c', 'rounds.c', 'scenarios.c', 'table.c'),
  },
}
