// What a player writes down about a game, for nobody else to read.
#pragma once

#include "server/store/store.h"

struct notes {
    const char *user_id;
    const char *game_id;
    const char *text;
    int64_t updated_at; // NEVER if none have been written
};
void store_read_notes(struct store *store, struct notes *request, struct then then);
void store_write_notes(struct store *store, struct notes *request, struct then then);
