unit_tests += {
  'board': {
    'sources': files(
      'board_json.c',
      'model.c',
      'provinces.c',
      'sheets.c',
      'support.c',
      'text.c',
      'tilings.c',
    ),
  },
}
