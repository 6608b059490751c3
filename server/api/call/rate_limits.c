#include "server/api/call/rate_limits.h"

#include <stdio.h>

enum {
    BUCKETS_MAX = 50000,
    // One account takes more tries than one address may make, so that it is not easily locked.
    ACCOUNT_TRIES_FACTOR = 3,
    VISITORS_FACTOR = 5
};

struct bucket {
    struct dict_node node;
    double full_at; // uptime; each use puts it off
    char key[];
};

static struct bucket *get_bucket(struct dict *buckets, const char *what, const char *subject)
{
    char key[192];
    snprintf(key, sizeof key, "%s:%s", what, subject);
    struct dict_node *node = dict_find(buckets, key);
    if (node)
        return CONTAINER_OF(node, struct bucket, node);
    if (buckets->count == BUCKETS_MAX)
        free(CONTAINER_OF(dict_shift(buckets), struct bucket, node));
    struct bucket *bucket = memory_zeroed(sizeof *bucket + strlen(key) + 1);
    memcpy(bucket->key, key, strlen(key) + 1);
    dict_insert(buckets, &bucket->node, bucket->key);
    return bucket;
}

bool rate_limit(struct call *call, struct rate rate, const char *subject)
{
    if (!call->api->settings->limits_rate)
        return true;
    struct bucket *bucket = get_bucket(&call->api->rate_buckets, rate.what, subject);
    double now = (double)runtime_uptime(call->api->runtime);
    double cost = (double)rate.period / (double)rate.count;
    double full_at = (bucket->full_at > now ? bucket->full_at : now) + cost;
    int64_t wait = (int64_t)(full_at - now) - rate.period;
    if (wait <= 0) {
        bucket->full_at = full_at;
        return true;
    }
    char seconds[24];
    snprintf(seconds, sizeof seconds, "%lld", (long long)((wait + SECOND - 1) / SECOND));
    http_add_header(call->exchange, "Retry-After", seconds);
    return call_fail(call, ERROR_RATE_LIMITED, "Too many %s. Try again in %s seconds.", rate.what,
                     seconds);
}

static void refund(struct call *call, struct rate rate, const char *subject)
{
    if (call->api->settings->limits_rate)
        get_bucket(&call->api->rate_buckets, rate.what, subject)->full_at -=
            (double)rate.period / (double)rate.count;
}

int64_t call_allowance(const struct call *call, int64_t per_user)
{
    return call->user.id[0] ? per_user : VISITORS_FACTOR * per_user;
}

int64_t call_quota(const struct call *call, int64_t setting)
{
    return call->api->settings->limits_rate ? setting : INT64_MAX;
}

bool rate_limit_request(struct call *call)
{
    const struct settings *settings = call->api->settings;
    return !settings->limits_rate ||
           rate_limit(call, (struct rate){"requests", settings->limits_requests_per_minute, MINUTE},
                      call_who(call));
}

static struct rate sign_ups(const struct call *call)
{
    return (struct rate){"sign-ups", call->api->settings->limits_sign_ups_per_hour, HOUR};
}

bool rate_limit_sign_up(struct call *call)
{
    return rate_limit(call, sign_ups(call), call_address(call));
}

void rate_refund_sign_up(struct call *call)
{
    refund(call, sign_ups(call), call_address(call));
}

bool rate_limit_new_game(struct call *call)
{
    int64_t count = call->api->settings->limits_new_games_per_hour;
    return rate_limit(call, (struct rate){"new games and invitations", count, HOUR}, call->user.id);
}

bool rate_limit_map_work(struct call *call)
{
    int64_t count = call_allowance(call, call->api->settings->limits_map_requests_per_minute);
    return rate_limit(call, (struct rate){"requests about maps", count, MINUTE}, call_who(call));
}

static struct rate guesses_from_address(const struct call *call)
{
    return (struct rate){"failed log-ins", call->api->settings->limits_log_ins_per_minute, MINUTE};
}

static struct rate guesses_at_account(const struct call *call)
{
    int64_t count = ACCOUNT_TRIES_FACTOR * guesses_from_address(call).count;
    return (struct rate){"tries at this account", count, MINUTE};
}

bool rate_limit_guess(struct call *call, const char *account)
{
    if (!rate_limit(call, guesses_from_address(call), call_address(call)))
        return false;
    if (rate_limit(call, guesses_at_account(call), account))
        return true;
    refund(call, guesses_from_address(call), call_address(call));
    return false;
}

void rate_refund_guess(struct call *call, const char *account)
{
    refund(call, guesses_from_address(call), call_address(call));
    refund(call, guesses_at_account(call), account);
}

void rate_limits_free(struct api *api)
{
    while (api->rate_buckets.count > 0)
        free(CONTAINER_OF(dict_shift(&api->rate_buckets), struct bucket, node));
    dict_free(&api->rate_buckets);
}
