// One request on its way through a route.
//
// A step returns true once it has replied, or has handed the call to something that will. It
// returns false with call->error set, and is then refused. After a reply the call is gone.
#pragma once

#include "common/base/json_fields.h"
#include "common/base/memory.h"
#include "server/api/api.h"
#include "server/http/target.h"
#include "server/runtime/memo.h"
#include "server/runtime/pool.h"
#include "server/runtime/text.h"

struct api {
    struct runtime *runtime;
    const struct settings *settings;
    struct store *store;
    struct play *play;
    struct hashers *hashers;
    struct pool *mappers;
    struct pool *filers;
    struct pool *packers;
    struct dict sessions;
    uint64_t sessions_generation;
    struct dict rate_buckets;
    struct dict keys_in_flight;
    struct memo memo; // of rulesets' descriptions and built-in setups
    struct memo positions;
    struct listeners *listeners;
    struct buffer scratch; // for JSON that is sent at once
};

struct call;
typedef bool call_step(struct call *call);
typedef void reply_writer(const struct call *call, struct json_writer *json);

enum access {
    ACCESS_ANYONE,
    ACCESS_USER,
    ACCESS_ADMIN,
    // The rest load the game that the path names, and take ?seat= and ?invite=.
    ACCESS_GAME_VIEWER, // anyone who may see it
    ACCESS_GAME_USER,   // and is logged in
    ACCESS_GAME_PLAYER,
    ACCESS_GAME_HOST,
    ACCESS_GAME_ADMIN
};

struct route {
    const char *method;
    const char *path; // below /api/v1
    enum access access;
    call_step *handle;
    const char *query;         // the names of its parameters, parted by spaces
    const char *const *fields; // of its body; without them it must be empty or {}
    size_t upload_max;         // its body is a file of up to so many bytes, left unparsed
    bool checks_own_body;
    bool query_replaces_body; // with a query, the body may be anything, and is not read
    bool has_secrets;    // in its body or reply, so a receipt is sealed with the caller's token
    bool needs_log_in;   // an API token will not do
    bool outlasts_store; // for the admin token, it works while the database is away
    const char *act;     // its name in the audit log: see audit.h
};

#define FIELDS(...) ((const char *const[]){__VA_ARGS__, NULL})

struct call {
    struct api *api;
    struct exchange *exchange;
    const struct route *route;
    struct arena arena; // freed with the call
    struct error error;
    const char *parameters[PATH_PARAMETERS_MAX];
    struct query query;
    cJSON *body; // an object, unless the method is GET or the route takes an upload

    struct user user; // its id is "" without a caller
    const char *token;
    char token_digest[DIGEST_SIZE];
    bool by_cookie;
    bool by_api_token;
    uint64_t identified_in; // a generation of the sessions

    struct game *game;   // held
    struct game *past;   // held: an earlier version or game that a change builds on
    struct setup *setup; // held: of a game that is being made
    seat_set seats;      // the caller's
    int seat;            // the one that views or acts, or VIEWER_SPECTATOR

    void *data; // the handler's own
    call_step *next;
    int status;
    reply_writer *write;
    void (*after)(struct call *call);
    struct keyed_call *keyed; // with an Idempotency-Key
    struct audit_note *audit; // goes with the call's write
    call_step *once_identified;
    call_step *once_loaded;
    struct change change;
    bool (*decide)(struct call *call, struct draft *draft);
};

// Zeroed room in call->data.
#define CALL_DATA(call, type) ((type *)((call)->data = arena_alloc(&(call)->arena, sizeof(type))))
#define call_fail(call, ...) error_set(&(call)->error, __VA_ARGS__)

void call_run(struct call *call, call_step *step);
// Frees a call whose exchange has ended, or been handed on.
void call_end(struct call *call);
void call_refuse(struct call *call, const struct error *error);
// For a reply whose writer has `failed`. It gives true, as a reply does.
bool call_refuse_as_failed(struct call *call);
// With call->error and more fields, as http_refuse_with takes them.
void call_refuse_with(struct call *call, struct bytes fields);

bool call_may_compress(const struct call *call);
// A writer over the shared scratch buffer. Send it before giving way to the loop.
struct json_writer api_begin_json(struct api *api);
bool call_reply_json(struct call *call, int status, struct json_writer *json);
// It is compressed on the loop, so what may be large is for large_replies.h.
bool call_reply_file(struct call *call, const char *type, struct bytes content);
// Takes the body.
bool call_reply_packed(struct call *call, const char *type, struct packed_body *body);
// `write` is NULL for no body.
bool call_reply(struct call *call, int status, reply_writer *write);
// Sets the ETag. True if the caller has that already, and has been answered 304.
bool call_reply_if_cached(struct call *call, const char *etag);

// For work in a fair pool: the user, or else their address, until they hang up.
struct patron call_patron(struct call *call);

// For a store operation: refuses if it fails, and else goes on with `next`.
struct then call_then(struct call *call, call_step *next);
// For the write that a request is about: keeps its receipt, runs `after` (which may be NULL), and
// replies. `write` may also run on the store's thread, so it reads nothing but the call.
struct then call_then_reply(struct call *call, int status, reply_writer *write,
                            void (*after)(struct call *call));

static inline int64_t call_now(const struct call *call)
{
    return runtime_now(call->api->runtime);
}
