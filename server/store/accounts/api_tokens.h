// Named tokens, for a user's own programs. Only their digests are stored.
#pragma once

#include "server/store/store.h"

struct api_token {
    char id[ID_SIZE];
    const char *name;
    int64_t created_at;
};

struct new_api_token {
    const char *user_id;
    struct api_token token;
    char digest[DIGEST_SIZE];
    int64_t tokens_max;
};
// ERROR_QUOTA_REACHED.
void store_add_api_token(struct store *store, struct new_api_token *request, struct then then);

struct revocation {
    const char *user_id;
    const char *token_id;
};
// ERROR_NOT_FOUND.
void store_revoke_api_token(struct store *store, struct revocation *request, struct then then);

// Oldest first.
struct api_token_list {
    const char *user_id;
    int limit;
    struct cursor cursor; // in: where to start; out: where to go on, or zeroed at the end

    struct api_token *tokens;
    int count;
};
void store_list_api_tokens(struct store *store, struct api_token_list *request, struct then then);
