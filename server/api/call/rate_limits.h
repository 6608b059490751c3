// Each of these counts one use, or refuses with 429 and Retry-After.
#pragma once

#include "server/api/call/call.h"

struct rate {
    const char *what; // "log-ins"
    int64_t count;    // so many at once, and so many again in each period
    int64_t period;
};

bool rate_limit(struct call *call, struct rate rate, const char *subject);

// By the user, or without one by the address.
bool rate_limit_request(struct call *call);
bool rate_limit_sign_up(struct call *call);
// Takes back a sign-up that made no account.
void rate_refund_sign_up(struct call *call);
// Also for each invitation by name, which sends a notice.
bool rate_limit_new_game(struct call *call);
// Before any work on the threads for maps.
bool rate_limit_map_work(struct call *call);
// Before each try at a password. `account` tells one account from another.
bool rate_limit_guess(struct call *call, const char *account);
// Takes back a try that was right.
void rate_refund_guess(struct call *call, const char *account);

// What a setting allows the caller. Visitors with no account are counted by their address, which a
// whole room may share, so they get several times as much between them.
int64_t call_allowance(const struct call *call, int64_t per_user);

// The most of something that one user may have: the setting, unless limits are off.
int64_t call_quota(const struct call *call, int64_t setting);

void rate_limits_free(struct api *api);
