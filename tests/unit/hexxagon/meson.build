unit_tests += {
  'hexxagon': {
    'sources': files('boards.c', 'bots.c', 'endings.c', 'moves.c', 'notation.c', 'perft.c', 'table.c'),
  },
}
