// Players' own maps, which never change once saved.
#pragma once

#include "server/store/store.h"

#define NO_SUCH_MAP "There is no such map. It may have been deleted."

struct saved_map {
    char id[ID_SIZE];
    char owner_id[ID_SIZE];
    const char *name;
    const char *ruleset; // NULL for a board with nothing on it
    int cell_count;
    int province_count;
    int64_t created_at;
    struct bytes content; // left out of lists
};

struct new_map {
    struct saved_map map;
    int64_t quota; // how many its owner may have
};
// ERROR_QUOTA_REACHED.
void store_add_map(struct store *store, struct new_map *request, struct then then);

struct map_query {
    const char *id;

    bool found;
    struct saved_map map;
};
void store_find_map(struct store *store, struct map_query *request, struct then then);

// One user's, the newest first.
struct map_list {
    const char *owner_id;
    const char *ruleset; // may be NULL
    int limit;
    struct cursor cursor; // in, and out

    struct saved_map *maps;
    int count;
};
void store_list_maps(struct store *store, struct map_list *request, struct then then);

struct map_removal {
    const char *id;
    const char *owner_id; // NULL for anyone's
};
// ERROR_NOT_FOUND.
void store_remove_map(struct store *store, struct map_removal *request, struct then then);
