// The games in Lua that the host has added. A version never changes, and is never deleted.
#pragma once

#include "common/script/script.h"
#include "server/store/games/games.h"

enum {
    ADDED_GAMES_MAX = 200
};

struct script_version {
    char ruleset[RULESET_ID_SIZE];
    int version;
    char digest[SCRIPT_DIGEST_SIZE];
    int64_t added_at;
    bool is_withdrawn;
};

// By id, and each game's newest last.
struct script_list {
    const struct script_version *versions;
    int count;
};
void store_list_scripts(struct store *store, struct script_list *request, struct then then);

static inline bool script_list_is_newest(const struct script_list *list, int index)
{
    return index + 1 == list->count ||
           strcmp(list->versions[index].ruleset, list->versions[index + 1].ruleset) != 0;
}

struct script_query {
    const char *ruleset;
    int version;
    const char *digest; // in place of the version: the newest that has these files

    bool found;
    struct script_version script;
};
void store_find_script(struct store *store, struct script_query *request, struct then then);

struct script_files {
    const char *digest;

    struct asset_set files;
};
void store_read_script_files(struct store *store, struct script_files *request, struct then then);

struct new_script {
    const struct ruleset *ruleset; // its version is not read
    bool is_id_built_in;
    int64_t at;

    int version;
    enum {
        SCRIPT_ADDED,
        SCRIPT_BROUGHT_BACK,
        SCRIPT_UNCHANGED // this comes with a refusal, so that no audit note is stored
    } outcome;
};
// Before adding: ERROR_NAME_TAKEN. It may read every game, so it is no part of the write.
void store_check_script_id(struct store *store, struct new_script *request, struct then then);
// ERROR_QUOTA_REACHED.
void store_add_script(struct store *store, struct new_script *request, struct then then);

struct script_withdrawal {
    const char *ruleset;
    int64_t at;
};
// ERROR_NOT_FOUND, ERROR_WRONG_STATUS.
void store_withdraw_script(struct store *store, struct script_withdrawal *request,
                           struct then then);
