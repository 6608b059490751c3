game = {
  'variant_of': 'hexxagon',
  'rules': files('rules/ataxx.c'),
  'commands': files('commands/uai.c', 'commands/uai_search.c'),
  'fuzz': files('tests/fuzz.c'),
}
