unit_tests += {
  'notify': {
    'sources': files('addresses.c', 'outcomes.c', 'push_crypto.c', 'wording.c'),
    'dependencies': [notify],
  },
}
