#pragma once

#include "server/store/accounts/users.h"

// From a User-Agent header, or NULL. The words are our own, so none of the caller's text is kept.
struct device_kind user_agent_read(const char *header);
