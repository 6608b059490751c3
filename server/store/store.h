// The store's interface is this file and its siblings, one for each topic. None speaks of SQL.
//
// An operation takes a request, which holds its inputs and gets its outputs, and a `then`. The
// request and all it points to must be left alone until `then` runs. A write is on disk by then.
#pragma once

#include "server/runtime/ids.h"
#include "server/runtime/steps.h"
#include "server/store/location.h"

// What an Idempotency-Key has done. It is written in the same transaction as the deed.
struct receipt {
    const char *user_id;
    char key_digest[DIGEST_SIZE];
    char request_digest[DIGEST_SIZE];
    int status;
    int64_t created_at;    // service time
    char game_id[ID_SIZE]; // with `version`, for a change to a game
    int version;
    struct bytes reply; // for all else
    // Fills `reply` once the operation has its outputs, on the store's thread. May be NULL.
    void (*compose)(struct receipt *receipt);
};

struct then {
    // On the loop; `error` is NULL on success.
    void (*run)(void *context, const struct error *error);
    void *context;
    struct arena *arena; // takes the outputs' strings and lists
    struct receipt *receipt;
    struct audit_note *audit; // for an admin's write: see audit.h
    const char *log_in;       // a token's digest: the write is refused if that has ended meanwhile
    struct patron patron;     // for a list, whose readers are shared fairly
};

// For an operation that the steps will WAIT for.
static inline struct then then_resume(struct steps *steps)
{
    return (struct then){.run = steps_resume,
                         .context = steps_expect(steps),
                         .arena = steps->arena,
                         .patron = steps->patron};
}

// Among STEPS: does an operation, and waits for it.
#define AWAIT_STORE(operation, store, request)          \
    do {                                                \
        operation(store, request, then_resume(steps_)); \
        WAIT();                                         \
    } while (0)

// Creates or migrates the database, and keeps other servers out of an SQLite file. `location` must
// outlast the store.
struct store *store_open(struct runtime *runtime, const char *location, struct error *error);
// For a short command: the same, or if a server has the database, beside that server.
struct store *store_open_for_command(struct runtime *runtime, const char *location,
                                     struct error *error);
// Once the runtime is no longer busy.
void store_close(struct store *store);
// Whether other servers may be using it.
bool store_is_shared(const struct store *store);
// Whether writing has failed for the store's own reasons, such as a full disk, and not succeeded
// since, or hangs; or a shared store cannot be reached.
bool store_is_failing(const struct store *store);

struct receipt_query {
    struct receipt receipt; // in: user_id and key_digest
    bool found;
};
void store_find_receipt(struct store *store, struct receipt_query *request, struct then then);

// Each server beats once a second, and their clocks differ a little.
#define SHARED_SILENCE_MAX (5 * SECOND)

struct heartbeat {
    int64_t seen_at;
    int64_t downtime;
};

// A new database has had no beat, and no outage.
static inline int64_t heartbeat_silence(const struct heartbeat *heartbeat, int64_t until)
{
    return heartbeat->seen_at ? time_max(until - heartbeat->seen_at, 0) : 0;
}

void store_read_heartbeat(struct store *store, struct heartbeat *request, struct then then);
// As it was when the news was last read.
struct heartbeat store_last_heard_heartbeat(const struct store *store);

struct beat {
    int64_t now;
    int64_t absent_until; // this server was not serving from its last beat until then; or 0

    struct heartbeat stored;
    int64_t outage; // what was added to the downtime, since no other server was serving either
};
// Also forgets old receipts and news.
void store_beat(struct store *store, struct beat *request, struct then then);

// Where a list goes on: after the row with this key and id. A zeroed cursor is the start.
struct cursor {
    int64_t key;
    char id[ID_SIZE];
};
