// Keeps the shelf of rulesets in step with the games that the host has added.
//
// Each game's newest version is loaded at the start, and when the news tells of it. Any other is
// loaded when something asks for it. All load off the loop, and stay until the server stops.
//
// An id that the host has added stays theirs, even if a later release comes with a game of that id.
#pragma once

#include "server/store/games/scripts.h"

// Runs the loop until the newest versions are loaded. One that does not load is left out.
struct catalogue *catalogue_start(struct runtime *runtime, struct store *store,
                                  struct error *error);
// Once the runtime is no longer busy.
void catalogue_close(struct catalogue *catalogue);

// After news of a change.
void catalogue_refresh(struct catalogue *catalogue);
// Starts to wait for all that the news has told of. WAIT for it; it does not fail.
void catalogue_catch_up(struct steps *steps, struct catalogue *catalogue);

// The version that new tables get. NULL if there is no such game, or it has been removed, or its
// newest version does not load.
const struct ruleset *catalogue_offered(struct catalogue *catalogue, const char *id);
// The same, with the refusal.
const struct ruleset *catalogue_require_offered(struct catalogue *catalogue, const char *id,
                                                struct error *error);
// Offers a version that is in no store, for as long as this server runs.
void catalogue_offer(struct catalogue *catalogue, const struct ruleset *ruleset);

struct rules_search {
    const char *id;
    int version;
    const char *digest; // in place of the version; may be NULL

    const struct ruleset *ruleset; // NULL if there is none
};
// It has steps. It asks the store, so it finds a version that the news has yet to tell of.
// ERROR_DAMAGED if that does not load.
bool catalogue_find(struct steps *steps, struct catalogue *catalogue, struct rules_search *search);

// On any thread. It is not shelved. NULL, with ERROR_DAMAGED.
struct ruleset *catalogue_load(const struct script_version *script, struct asset_set files,
                               struct error *error);
