// What an app has of its user's games, as /me/sync hands it out and takes it back.
#pragma once

#include "server/runtime/arena.h"
#include "server/store/games/sync.h"

struct sync_cursor {
    struct change_mark seen;
    int64_t settled_up_to;
    char after[ID_SIZE]; // the last followed game that the page before dealt with, or ""
    int count;
    struct fingerprint fingerprints[SYNC_FOLLOWED_MAX];
};

bool sync_cursor_parse(struct sync_cursor *cursor, const char *text, struct arena *arena);
const char *sync_cursor_print(struct sync_cursor *cursor, struct arena *arena);
// For one that has been parsed.
bool sync_cursor_has(const struct sync_cursor *cursor, struct fingerprint fingerprint);
