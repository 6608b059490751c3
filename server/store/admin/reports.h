// What the admin's pages list and count, and a player's own data, each ready as JSON.
#pragma once

#include "server/store/store.h"

// Newest first, but for the chat and the outbox.
enum report_kind {
    REPORT_USERS,
    REPORT_AUDIT,
    REPORT_CHAT,
    REPORT_MAPS,
    REPORT_OUTBOX,
    REPORT_INVITATIONS // those that can still be used
};

// The values of `word` for users. Ends with NULL.
extern const char *const user_sorts[];

struct report {
    enum report_kind kind;
    // Each filter may be NULL, and counts only where it makes sense.
    const char *user_id;
    const char *game_id;
    const char *name_part; // of a user's name key
    const char *word;      // a sort of user, or an act
    int64_t now;
    int limit;
    struct cursor cursor; // in: where to start; out: where to go on, or zeroed at the end

    struct bytes items; // objects, parted by commas
};
void store_read_report(struct store *store, struct report *request, struct then then);

struct statistics {
    int64_t now;

    struct bytes fields; // as they would stand between an object's braces
};
void store_read_statistics(struct store *store, struct statistics *request, struct then then);

enum {
    PERSONAL_DATA_BYTES_MAX = 16 * 1024 * 1024 // a list that would go past this is cut, and named
};

struct personal_data {
    int64_t asked_at;
    const char *user_id;

    struct bytes fields; // likewise
};
void store_read_personal_data(struct store *store, struct personal_data *request, struct then then);
