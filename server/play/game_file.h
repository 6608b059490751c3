// A whole game as one JSON file: its setup, seed and log. docs/admin.md has the format.
//
// Nothing here needs a loop, a store or settings, and any thread may call it.
#pragma once

#include "server/play/game.h"
#include "server/store/games/game_records.h"

#define GAME_FILE_FORMAT "turnkeep-game"

enum {
    GAME_FILE_FORMAT_VERSION = 1,
    GAME_FILE_BYTES_MAX = 4 * 1024 * 1024,
    GAME_FILE_ENTRIES_MAX = 20000,
    GAME_FILE_STORED_MAX = 32 * 1024 * 1024 // in bytes, of the rows that its log comes to
};

// Writes all that can be read, and lists the rest under "damage". A player's file leaves out a seed
// or a home-made map whose secrets other games still keep. False if the rules have failed.
bool game_file_write(const struct game_record *record, bool is_for_admin, struct buffer *out);

// A file that has been read and replayed: the rows that its game would have.
struct game_file {
    struct arena arena;
    struct dict setups;
    struct stored_setup setup;
    struct game *game;  // the last version, with the players' ids and names as the file has them
    struct clock clock; // kept out of the table, so that no time passes in the replay
    int lone_seat;      // as game_lone_seat gave it until the first replacement
    struct entry *entries;
    int entry_count;
    size_t stored_size;
};

// Parses and checks any bytes. NULL if they are refused; an error in the log names its entry.
struct game_file *game_file_read(struct bytes text, struct error *error);
// The same, but by these rules if the file is of any version of that game. They may be NULL.
struct game_file *game_file_read_by(const struct ruleset *preferred, struct bytes text,
                                    struct error *error);
// Gives the id and digest of a file's rules, in the arena, so that they can be loaded before it is
// read. False if it names none.
bool game_file_find_rules(struct bytes text, struct arena *arena, const char **id,
                          const char **digest);
// Lets NULL pass.
void game_file_free(struct game_file *file);

// The rest is shared by the files behind this header.

// The value of "hash", from a state's encoding.
void game_file_hash(struct bytes encoded_state, char hash[DIGEST_SIZE]);
bool game_file_read_seed(const struct cJSON *object, struct seed *seed, struct error *error);
bool game_file_read_time(const struct cJSON *object, const char *key, int64_t *time,
                         struct error *error);
// Takes the log's entry of that version, and makes the game's next from it.
bool game_file_replay(struct game_file *file, int version, const struct cJSON *object,
                      struct error *error);
