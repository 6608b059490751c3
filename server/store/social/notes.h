// What a player writes down about a game, for nobody else to read.
#pragma once

#include "server/store/store.h"

// A player has one text for a game. Each of their seats reads that until it has one of its own.
struct notes {
    const char *user_id;
    const char *game_id;
    int seat;             // -1 for the player's text
    bool has_other_seats; // so a write gives this seat a text of its own
    const char *text;
    int64_t updated_at;      // NEVER if none have been written
    const char *if_revision; // NULL to write over whatever is there
};

// It follows from the text alone, so it also moves when a server that knows of none writes.
void notes_revision(const char *text, char revision[DIGEST_SIZE]);

void store_read_notes(struct store *store, struct notes *request, struct then then);
// ERROR_STALE.
void store_write_notes(struct store *store, struct notes *request, struct then then);
