// A whole game at once, for export and import.
#pragma once

#include "server/store/games/games.h"

enum {
    RECORD_ENTRIES_MAX = 100000
};

// All of a game's rows as they were at one instant, however damaged.
struct game_record {
    struct game_load game; // in: its id

    struct stored_setup setup;
    struct entry *entries; // with their snapshots and seeds
    int entry_count;
    bool shares_seed; // with a game that is not over
    bool has_live_twin;
};
// ERROR_NOT_FOUND, or ERROR_NOT_AVAILABLE past RECORD_ENTRIES_MAX.
void store_read_game_record(struct store *store, struct game_record *request, struct then then);

// A game and its imported copies are twins: they have the same secrets.
struct twin_query {
    const struct table *table;

    bool found; // one that people are playing
};
void store_find_live_twin(struct store *store, struct twin_query *request, struct then then);

struct game_import {
    struct game_commit commit; // of the last version, with no entry
    const struct entry *entries;
    int entry_count;
    // Who is wanted in each human seat, by one or the other. Failing that, the host gets it.
    const char *user_ids[SEATS_MAX];
    const char *name_keys[SEATS_MAX];
};
void store_import_game(struct store *store, struct game_import *request, struct then then);

// A game whose version is behind its history can take no new entry. This moves it up.
struct version_mending {
    const char *game_id;

    bool was_needed; // else `then.audit` is not stored
};
void store_mend_game_version(struct store *store, struct version_mending *request,
                             struct then then);
