unit_tests += {
  'mythotopia': {
    'sources': files(
      'bots.c',
      'building.c',
      'endings.c',
      'forces.c',
      'invariants.c',
      'invasion.c',
      'legal.c',
      'maps.c',
      'moves.c',
      'opening.c',
      'payment_cards.c',
      'played_cards.c',
      'reserve_cards.c',
      'table.c',
      'turns.c',
      'victory_cards.c',
      'views.c',
      'war.c',
    ),
  },
}
