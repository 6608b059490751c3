#include "server/api/passwords.h"

#include "common/base/utf8.h"
#include "server/api/names.h"

enum {
    PASSWORD_LENGTH_MIN = 8,
    PASSWORD_LENGTH_MAX = 256,
    // OWASP's figures. A hash names its own, so raising them leaves old ones valid.
    PASSES = 2,
    MEMORY = 19 * 1024 * 1024
};

struct hashing {
    struct task task;
    struct call *call;
    call_step *next;
    const char *password;
    const char *known_hash;
    bool *matches; // NULL when making a hash
    bool failed;
    char made[crypto_pwhash_STRBYTES];
};

bool password_check_length(const char *password, struct error *error)
{
    size_t length = utf8_length(password);
    return (length >= PASSWORD_LENGTH_MIN && length <= PASSWORD_LENGTH_MAX) ||
           error_set(error, ERROR_INVALID_FIELD, "A password has %d to %d characters.",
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
        *hashing->matches =
            crypto_pwhash_str_verify(hashing->known_hash, hashing->password, length) == 0;
    else
        hashing->failed = !password_hash(hashing->password, hashing->made);
}

static bool refuse_as_busy(struct call *call)
{
    return call_fail(call, ERROR_BUSY, "Too many people are logging in. Try again shortly.");
}

static void on_hashed(struct task *task)
{
    struct hashing *hashing = CONTAINER_OF(task, struct hashing, task);
    call_run(hashing->call, hashing->failed || task->was_dropped ? refuse_as_busy : hashing->next);
}

static struct hashing *prepare(struct call *call, const char *password, call_step *next)
{
    struct hashing *hashing = arena_alloc(&call->arena, sizeof *hashing);
    hashing->task.done = on_hashed;
    hashing->task.patron = call_patron(call);
    hashing->call = call;
    hashing->next = next;
    hashing->password = call_compose(call, password);
    return hashing;
}

bool call_hash_password(struct call *call, const char *password, const char **hash, call_step *next)
{
    struct hashing *hashing = prepare(call, password, next);
    *hash = hashing->made;
    return pool_submit(call->api->hashers, &hashing->task) || refuse_as_busy(call);
}

bool call_check_password(struct call *call, const char *password, const char *hash, bool *matches,
                         call_step *next)
{
    struct hashing *hashing = prepare(call, password, next);
    hashing->known_hash = hash;
    hashing->matches = matches;
    *matches = false;
    return pool_submit(call->api->hashers, &hashing->task) || refuse_as_busy(call);
}

bool call_require_new_password(struct call *call, const char **password)
{
    return json_require_string(call->body, "password", password, &call->error) &&
           password_check_length(*password, &call->error);
}

struct pool *passwords_start(struct runtime *runtime)
{
    return pool_start(runtime, (struct pool_config){.name = "passwords",
                                                    .threads = 1,
                                                    .queue_max = 256,
                                                    .low_priority = true,
                                                    .is_fair = true,
                                                    .run = hash_one});
}
