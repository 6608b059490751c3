// Deleting the setups that no game needs.
//
// A game that has started keeps its setup for good. A table that was called off before its start
// loses a home-made one after an hour, or once its host's account is deleted, unless another game
// needs it. Such a table is still there to look at, but for its options and earlier versions.
#pragma once

#include "server/store/games.h"

// The id of the empty setup that it then has.
#define DROPPED_SETUP_ID "dropped"
#define SETUP_WAS_DROPPED "This table was called off before it started, and its map is gone."

static inline bool setup_was_dropped(const struct table *table)
{
    return strcmp(table->setup_id, DROPPED_SETUP_ID) == 0;
}

// From its options, as they are stored.
bool setup_is_home_made(const struct ruleset *ruleset, struct bytes options);

struct setup_sweep {
    int64_t now;

    bool has_more;
};
// A bounded share, so that no commit waits long behind it.
void store_sweep_setups(struct store *store, struct setup_sweep *request, struct then then);
