// The games that are in play: a bounded cache of them, and the one way to change one.
//
// A game has one write in flight, and later changes wait in order. Until a change is on disk,
// nobody sees it.
#pragma once

#include "server/play/draft.h"

struct change {
    struct list link;
    const char *game_id;  // NULL for a new game
    bool may_create;      // `decide` is called even if there is no such game
    const char *actor_id; // NULL when the server itself acts
    struct receipt *receipt;
    struct audit_note *audit; // its game is filled in
    // When its turn comes. NULL only reads.
    bool (*decide)(void *context, struct draft *draft, struct error *error);
    // Once, perhaps before play_submit returns, with either the game or an error. To keep the game,
    // hold it.
    void (*done)(void *context, struct game *game, const struct error *error);
    void *context;
    int conflicts; // with other servers' changes, after each of which it is decided again
};

// Told of the game as it is after a change, perhaps twice, and for other servers' changes perhaps
// of only the last of several. `game` is NULL if it could not be read.
typedef void play_observer(void *context, const char *id, struct game *game);

// Runs the loop until the last outage is accounted for.
struct play *play_start(struct runtime *runtime, const struct settings *settings,
                        struct store *store, struct error *error);
void play_observe(struct play *play, play_observer *observer, void *context);
// Once the runtime is stopping and no longer busy. Runs the loop for a last heartbeat.
void play_close(struct play *play);

void play_submit(struct play *play, struct change *change);

// After news of a game. With `is_watched` it is loaded at once, for the observer.
void play_refresh_game(struct play *play, const char *id, int64_t revision, bool is_watched);
// After a change to a user's name, vacation or existence. NULL stands for every user.
void play_refresh_user(struct play *play, const char *user_id);

enum {
    REPLAY_VERSIONS_MAX = 32
};

// Fills `versions` with the game as it was from `first` to `last`, for the caller to release, or
// with nothing on failure.
void play_replay(struct play *play, struct game *game, int first, int last, struct game **versions,
                 struct then then);

// One step of that: makes the game what it was after this entry, from the one before or a snapshot.
bool replay_entry(struct game *game, const struct entry *entry, struct error *error);

// The game as it is in the cache, or NULL. It lasts until the loop goes on.
const struct game *play_peek(struct play *play, const char *id);
struct moment play_now(struct play *play);
size_t play_count_cached(const struct play *play);
struct setup_cache *play_setups(struct play *play);
struct thinkers *play_thinkers(struct play *play);
