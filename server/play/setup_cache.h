// The server's loaded setups, within a budget of bytes. A large one takes a tenth of a second to
// load and several milliseconds to free, so both are done off the loop.
#pragma once

#include "server/play/setups.h"
#include "server/runtime/pool.h"

struct setup_cache {
    struct store *store;
    struct pool *pool;
    struct dict setups;
    size_t bytes;
    size_t bytes_max;
    struct list waiting; // of loads
    struct list running;
    // Lets go of idle games until their setups come to so many bytes.
    void (*release_games)(void *context, size_t bytes);
    void *context;
};

// Its `store`, `bytes_max`, `release_games` and `context` are set already.
void setup_cache_start(struct setup_cache *cache, struct runtime *runtime);
// Once the runtime is no longer busy, and nothing holds a setup.
void setup_cache_close(struct setup_cache *cache);

// A reference, or NULL.
static inline struct setup *setup_cache_find(struct setup_cache *cache, const char *id)
{
    return setups_find(&cache->setups, id);
}

// Takes a setup from setup_make, and gives a reference to it, or to its equal.
//
// Games that are in use, as while their bots wait to move, hold their setups whatever the budget.
// Once those fill it, a host who has half of it gets no further home-made one: NULL, with
// ERROR_BUSY.
struct setup *setup_cache_add(struct setup_cache *cache, struct setup *setup, const char *host_id,
                              struct error *error);

struct setup_load {
    const struct ruleset *ruleset;
    const struct table *table;
    // If so, it is refused as a new table's would be. Asked just before the refusal.
    bool (*can_wait)(struct setup_load *load);
    struct setup *setup; // gets a reference

    struct steps *steps;
    struct list link;
    struct offload work;
    struct stored_setup stored;
};

// For one that is not in the cache. It has steps. Unless it fails with ERROR_DAMAGED, trying again
// may help.
bool setup_cache_load(struct steps *steps, struct setup_cache *cache, struct setup_load *load);
