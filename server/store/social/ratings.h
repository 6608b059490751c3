// Reading ratings. They change only in store_commit_game.
#pragma once

#include "common/rating.h"
#include "server/store/games/games.h"

// One user's, in one ruleset.
struct standing {
    char user_id[ID_SIZE];
    char name[NAME_SIZE];
    char ruleset[RULESET_ID_SIZE];
    int rank; // only on a leaderboard; equal ratings share one
    double rating;
    struct skill skill;
    int games;
    int wins;
};

struct standings {
    const char *user_id; // for store_read_ratings
    const char *ruleset; // with the next two, for store_read_leaderboard
    int limit;
    struct cursor cursor; // in: where to start; out: where to go on, or zeroed at the end

    struct standing *rows;
    int count;
};
// By ruleset.
void store_read_ratings(struct store *store, struct standings *request, struct then then);
// The highest first.
void store_read_leaderboard(struct store *store, struct standings *request, struct then then);
