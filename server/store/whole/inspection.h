// Looking at the database as a whole: checking it, copying it and counting what it holds.
#pragma once

#include "server/store/games/games.h"

// It never writes, and works beside a running server. A database of an earlier release is left as
// it is, and read through a copy in $TMPDIR that has been brought up to date.
struct store *store_open_to_read(struct runtime *runtime, const char *location,
                                 struct error *error);

enum {
    FAULTS_MAX = 100,
    GAME_IDS_MAX = 256
};

struct integrity {
    int count;
    const char *faults[FAULTS_MAX];
};
// Of pages, indexes, constraints and references. It reads the whole file.
void store_check_integrity(struct store *store, struct integrity *request, struct then then);

struct game_ids {
    char after[ID_SIZE]; // "" at first; it is moved past those that are found

    int count;
    struct {
        char id[ID_SIZE];
        int64_t version;
        int64_t entry_count;
    } games[GAME_IDS_MAX];
};
void store_list_game_ids(struct store *store, struct game_ids *request, struct then then);

struct totals {
    int64_t games[GAME_ABORTED + 1]; // by status
    int64_t users;
    int64_t notices;          // in the outbox
    int64_t notices_retried;  // of those, the ones that have failed before
    int64_t oldest_notice_at; // or NEVER
};
void store_count_totals(struct store *store, struct totals *request, struct then then);

// Hears how far a copy has got, in pages, and stops it by returning false.
struct copy_watch {
    bool (*go_on)(void *context, int64_t done, int64_t total); // may be NULL
    void *context;
};

// Ends the name of a backup that is being written, or was when its process died.
#define UNFINISHED_BACKUP ".partial"

#define BACKUPS_ARE_OF_FILES \
    "Turnkeep backs up only SQLite files. For PostgreSQL use pg_dump, or turnkeep copy to a file."

// Blocks, on any thread, while a server goes on writing. `target` must not exist, and appears only
// once it is whole, checked and on disk.
bool store_back_up(const char *location, const char *target, struct copy_watch watch,
                   struct error *error);
