unit_tests += {
  'notify': {'sources': files('addresses.c', 'outcomes.c', 'wording.c'), 'dependencies': [notify]},
}
