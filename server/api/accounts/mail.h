// What the routes that send mail share.
#pragma once

#include "server/api/call/call.h"
#include "server/store/notices/channels.h"

bool call_check_mail_is_set_up(struct call *call);
// The body's field, trimmed, if it is an email address.
bool call_require_mail_address(struct call *call, const char *field, const char **address);
// Counts a verification against the caller, and fills in the quota of the address.
bool call_allow_verification(struct call *call, const char *address, struct mail_quota *quota);
