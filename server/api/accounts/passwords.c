#include "server/api/accounts/passwords.h"

#include "common/base/utf8.h"
#include "server/api/call/names.h"
#include "server/api/call/rate_limits.h"

enum {
    PASSWORD_LENGTH_MIN = 8,
    PASSWORD_LENGTH_MAX = 256,
    // OWASP's figures. A hash names its own, so raising them leaves old ones valid.
    PASSES = 2,
    MEMORY = 19 * 1024 * 1024,
    WAITING_MAX = 256,
    WAITING_MAX_FOR_ADDRESS = 128,
    HASHES_PER_MINUTE = 600 // for one address, right passwords and new ones included
};

struct hashers {
    struct pool *pool;
    struct list line; // all that wait or are in the pool, the oldest first
    struct queue_metrics load;
};

struct hashing {
    struct task task;
    struct list link;
    struct call *call;
    const char *address;
    const char *password;
    const char *known_hash;
    struct guess *guess; // NULL when making a hash
    bool failed;
    char made[crypto_pwhash_STRBYTES];
};

bool password_check_length(const char *password, struct error *error)
{
    size_t length = utf8_length(password);
    return (length >= PASSWORD_LENGTH_MIN && length <= PASSWORD_LENGTH_MAX) ||
           error_invalid(error, "password", "A password has %d to %d characters.",
                         PASSWORD_LENGTH_MIN, PASSWORD_LENGTH_MAX);
}

bool password_hash(const char *password, char hash[crypto_pwhash_STRBYTES])
{
    return crypto_pwhash_str_alg(hash, password, strlen(password), PASSES, MEMORY,
                                 crypto_pwhash_ALG_ARGON2ID13) == 0;
}

static void hash_one(void *context, int thread, struct task *task)
{
    (void)context;
    (void)thread;
    struct hashing *hashing = CONTAINER_OF(task, struct hashing, task);
    size_t length = strlen(hashing->password);
    if (hashing->known_hash)
        hashing->guess->is_right =
            crypto_pwhash_str_verify(hashing->known_hash, hashing->password, length) == 0;
    else
        hashing->failed = !password_hash(hashing->password, hashing->made);
}

static bool refuse_as_busy(struct call *call)
{
    return call_fail(call, ERROR_BUSY, "Too many people are logging in. Try again shortly.");
}

static struct hashing *first_in_line(struct api *api, const char *address)
{
    LIST_EACH (link, &api->hashers->line) {
        struct hashing *hashing = CONTAINER_OF(link, struct hashing, link);
        if (text_equal(hashing->address, address))
            return hashing;
    }
    return NULL;
}

static bool take_turn(struct hashing *hashing)
{
    struct call *call = hashing->call;
    if (hashing->guess && !rate_limit_guess(call, hashing->guess->account))
        return false;
    return pool_submit(call->api->hashers->pool, &hashing->task) || refuse_as_busy(call);
}

static void leave_line(struct hashing *hashing)
{
    list_remove(&hashing->link);
    hashing->call->api->hashers->load.length--;
}

static bool take_turn_after_waiting(struct hashing *hashing)
{
    return http_has_hung_up(hashing->call->exchange) ? refuse_as_busy(hashing->call)
                                                     : take_turn(hashing);
}

static void move_line(struct api *api, const char *address)
{
    for (struct hashing *next;
         (next = first_in_line(api, address)) && !take_turn_after_waiting(next);) {
        leave_line(next);
        steps_resume(&next->call->steps, &next->call->error);
    }
}

static void on_hashed(struct task *task)
{
    struct hashing *hashing = CONTAINER_OF(task, struct hashing, task);
    struct call *call = hashing->call;
    leave_line(hashing);
    if (hashing->guess && hashing->guess->is_right)
        rate_refund_guess(call, hashing->guess->account);
    move_line(call->api, hashing->address);
    steps_resume(&call->steps, NULL);
}

static bool join_line(struct hashing *hashing)
{
    struct call *call = hashing->call;
    struct hashers *hashers = call->api->hashers;
    int ahead = 0;
    LIST_EACH (link, &hashers->line)
        ahead += text_equal(CONTAINER_OF(link, struct hashing, link)->address, hashing->address);
    if (hashers->load.length == WAITING_MAX || ahead >= call_quota(call, WAITING_MAX_FOR_ADDRESS)) {
        hashers->load.refused++;
        return refuse_as_busy(call);
    }
    if (!rate_limit(call, (struct rate){"passwords", HASHES_PER_MINUTE, MINUTE},
                    hashing->address) ||
        (ahead == 0 && !take_turn(hashing)))
        return false;
    list_append(&hashers->line, &hashing->link);
    hashers->load.length++;
    steps_expect(&call->steps);
    return true;
}

static bool run_hashing(struct call *call, struct hashing *hashing, const char *password)
{
    STEPS (&call->steps) {
        hashing->task.done = on_hashed;
        hashing->call = call;
        hashing->address = call_address(call);
        hashing->password = call_compose(call, password);
        if (!join_line(hashing))
            return false;
        WAIT();
        return !hashing->failed || refuse_as_busy(call);
    }
}

bool call_hash_password(struct call *call, const char *password, const char **hash)
{
    struct hashing *hashing = CALL_STATE(call, struct hashing);
    STEPS (&call->steps) {
        AWAIT(run_hashing(call, hashing, password));
        *hash = hashing->made;
        return true;
    }
}

bool call_check_password(struct call *call, struct guess *guess, const char *hash)
{
    struct hashing *hashing = CALL_STATE(call, struct hashing);
    STEPS (&call->steps) {
        hashing->known_hash = hash;
        hashing->guess = guess;
        guess->is_right = false;
        AWAIT(run_hashing(call, hashing, guess->password));
        return true;
    }
}

bool call_require_new_password(struct call *call, const char **password)
{
    return json_require_string(call->body, "password", password, &call->error) &&
           password_check_length(*password, &call->error);
}

struct hashers *passwords_start(struct runtime *runtime)
{
    struct hashers *hashers = memory_zeroed(sizeof *hashers);
    hashers->pool = pool_start(runtime, (struct pool_config){.threads = 1,
                                                             .queue_max = WAITING_MAX,
                                                             .low_priority = true,
                                                             .run = hash_one});
    list_init(&hashers->line);
    hashers->load = (struct queue_metrics){.name = "passwords", .limit = WAITING_MAX};
    list_append(&runtime->metrics.queues, &hashers->load.link);
    return hashers;
}

void passwords_close(struct hashers *hashers)
{
    list_remove(&hashers->load.link);
    pool_close(hashers->pool);
    free(hashers);
}
