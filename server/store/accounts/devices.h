// A user's log-ins, as the devices that hold them; and links that log in another.
#pragma once

#include "server/store/accounts/users.h"

#define LINK_LIFETIME (10 * MINUTE)

struct device {
    char id[ID_SIZE];
    struct device_kind kind;
    int64_t created_at;
    int64_t seen_at;
    bool is_current;
    bool has_push;
    bool was_push_removed; // and did not just expire
};

// Oldest first.
struct device_list {
    const char *user_id;
    const char *token_digest; // of the current one

    struct device devices[LOG_INS_MAX];
    int count;
};
void store_list_devices(struct store *store, struct device_list *request, struct then then);

struct device_ending {
    const struct user *user;
    const char *device_id;
    const char *token_digest; // of the current one

    bool was_current;
};
// ERROR_NOT_FOUND, or ERROR_CONFLICT for a guest's last.
void store_end_device(struct store *store, struct device_ending *request, struct then then);

struct new_link {
    const char *token_digest; // of the log-in that makes it
    char digest[DIGEST_SIZE];
    int64_t now;
};
// ERROR_BANNED.
void store_add_link(struct store *store, struct new_link *request, struct then then);

struct link_query {
    char digest[DIGEST_SIZE];
    int64_t now;

    struct user user;
    int64_t expires_at;
};
// ERROR_WRONG_CREDENTIALS, whatever the reason why it does not work.
void store_find_link(struct store *store, struct link_query *request, struct then then);

struct link_use {
    struct link_query link;
    struct log_in *log_in; // is given the link's user
};
// The same error.
void store_use_link(struct store *store, struct link_use *request, struct then then);
