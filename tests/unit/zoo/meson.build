unit_tests += {
  'zoo': {
    'sources': files('bots.c', 'building.c', 'chains.c', 'data.c', 'placements.c', 'table.c', 'turns.c'),
  },
}
