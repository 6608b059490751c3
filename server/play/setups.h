// Loaded setups, each shared by all the games in memory that have it.
#pragma once

#include <stdatomic.h>

#include "common/referee.h"
#include "server/runtime/memo.h"
#include "server/store/games/setups.h"

#define RULES_FAILED "That met a fault in the game's rules."

// Sends the cause, which may hold secrets, to the log, and gives false. `what` is a game or setup.
bool rules_report_failure(const char *what, const char *id, const struct error *cause,
                          struct error *error);
// Before any game is played. It is told of each such cause, on any thread.
void rules_watch_failures(void (*watcher)(const char *cause));
// Unlike damage, that may not happen the next time.
bool rules_have_failed(const struct error *error);

struct setup {
    struct dict_node node;
    int references;
    char id[DIGEST_SIZE];
    struct rules rules;
    struct buffer options; // JSON, with every default filled in
    bool has_secrets;      // viewers are not all told the same
    size_t text_size;      // of all that an admin is told
    size_t weight;         // the bytes of memory that it takes, at the most
    char host_id[ID_SIZE]; // whose game brought it into the server's cache
    bool is_slow;          // one of its games has had a slow action, or a fault; only for the loop
    atomic_bool search_has_failed; // and the log has been told
};

// On any thread. It is in no map and has no reference. NULL if it cannot be read.
struct setup *setup_make(const struct ruleset *ruleset, const struct stored_setup *stored,
                         struct error *error);
// For one that is in no map. Lets NULL pass.
void setup_free(struct setup *setup);

// Each of these two gives a reference, or NULL.
struct setup *setups_find(struct dict *setups, const char *id);
struct setup *setups_load(struct dict *setups, const struct ruleset *ruleset,
                          const struct stored_setup *stored, struct error *error);

// Copies the two into `stored`, in the arena, under their digest.
void setups_name(const struct ruleset *ruleset, const struct buffer *options,
                 const struct buffer *definition, struct stored_setup *stored, struct arena *arena);

// For a new game, on any thread. `options` and `map` may be NULL. Fills `stored`, in the arena.
bool setups_describe(const struct ruleset *ruleset, const struct cJSON *options,
                     const struct map_document *map, int seat_count, struct stored_setup *stored,
                     struct arena *arena, struct error *error);
// The same with no map of one's own, on the loop. The definition is kept in the memo.
bool setups_describe_built_in(struct memo *memo, const struct ruleset *ruleset,
                              const struct cJSON *options, int seat_count,
                              struct stored_setup *stored, struct arena *arena,
                              struct error *error);

// The id that it should have.
void setups_digest(char id[DIGEST_SIZE], const struct ruleset *ruleset,
                   const struct stored_setup *stored);

// Both let NULL pass.
struct setup *setup_hold(struct setup *setup);
void setup_release(struct setup *setup);

// Frees those that nobody holds, the least recently used first, until such weigh `spare` bytes.
void setups_trim(struct dict *setups, size_t spare);
