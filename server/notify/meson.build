notify_needs = [play, dependency('libcrypto', version: '>= 3.0')]
notify_lib = static_library(
  'notify',
  'addresses.c',
  'mail.c',
  'mail_sender.c',
  'notify.c',
  'outcomes.c',
  'push.c',
  'push_crypto.c',
  'push_identity.c',
  'smtp_refusal.c',
  'transfer.c',
  'web_sender.c',
  'webhooks.c',
  'wording.c',
  dependencies: notify_needs,
)
notify = declare_dependency(link_with: notify_lib, dependencies: notify_needs)
layers += {'notify': [notify_lib, notify_needs]}
