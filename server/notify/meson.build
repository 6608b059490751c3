notify_needs = [play]
notify_lib = static_library(
  'notify',
  'addresses.c',
  'mail.c',
  'mail_sender.c',
  'notify.c',
  'outcomes.c',
  'smtp_refusal.c',
  'transfer.c',
  'web_sender.c',
  'webhooks.c',
  'wording.c',
  dependencies: notify_needs,
)
notify = declare_dependency(link_with: notify_lib, dependencies: notify_needs)
layers += {'notify': [notify_lib, notify_needs]}
