// All that /me/sync needs to know of a user's games, from one snapshot.
#pragma once

#include "server/store/games/games.h"

enum {
    SYNC_LIVE_MAX = 880, // past which the newest invitations wait
    SYNC_ENDED_MAX = 20,
    SYNC_FOLLOWED_MAX = SYNC_LIVE_MAX + SYNC_ENDED_MAX
};

// A row of `player_changes`. Number 0 is before the first.
struct change_mark {
    int64_t number;
    int64_t mark;
};

// What only this user sees of a game.
struct own_side {
    int unread;
    bool is_hidden; // they are only invited, and have muted its host
};

// Short, so that the longest cursor fits the 8 KB that proxies allow a URL.
struct fingerprint {
    unsigned char bytes[6];
};

struct followed_game {
    char id[ID_SIZE];
    bool is_over;
    struct own_side own;
    struct fingerprint fingerprint;
};

// A game that is over, or no longer the user's.
struct settled_game {
    char id[ID_SIZE];
    int64_t number; // of its latest change
    bool is_theirs;
    struct own_side own;
};

struct sync_query {
    const char *user_id;
    bool is_first;           // then there are no settled games
    struct change_mark seen; // the latest change when the caller last asked
    int64_t settled_up_to;   // the caller has had the changes up to this number
    int limit;               // of settled games
    // On the store's thread, so that the rows, which are large, need not be kept.
    struct fingerprint (*take_fingerprint)(struct sync_query *query, const struct game_row *row,
                                           struct own_side own);

    struct change_mark latest;
    struct followed_game *followed; // the live games and the latest to end, by id
    int followed_count;
    struct settled_game *settled; // by number
    int settled_count;
    bool has_more_settled;
};
// ERROR_START_OVER if the store never had `seen`, or has forgotten a change that the caller lacks.
// ERROR_NOT_AVAILABLE if the user plays or hosts more than SYNC_LIVE_MAX games.
void store_read_sync(struct store *store, struct sync_query *request, struct then then);
