// Where users are told of their games, and what the links in their mails do.
#pragma once

#include "server/store/accounts/users.h"

enum {
    CHANNELS_MAX = 10 // for one user
};

enum channel_kind {
    CHANNEL_EMAIL,
    CHANNEL_WEBHOOK,
    CHANNEL_DISCORD,
    CHANNEL_SLACK,
    CHANNEL_NTFY,
    CHANNEL_PUSH
};

// Stored as bits, so a new one goes last.
enum notice_choice {
    CHOICE_TURN,
    CHOICE_INVITATION,
    CHOICE_DEADLINE,
    CHOICE_END,
    CHOICE_CHAT,
    CHOICE_COUNT
};

enum {
    DEFAULT_CHOICES = (1 << CHOICE_CHAT) - 1
};

// The names of the above. Each ends with NULL.
extern const char *const channel_kinds[];
extern const char *const notice_choices[];

// Where the test notice or the verification that its owner asked for has got to.
enum channel_test {
    TEST_NONE, // it has been sent or given up, if there was one
    TEST_WAITING,
    TEST_RETRYING
};

struct channel {
    char id[ID_SIZE];
    char user_id[ID_SIZE];
    enum channel_kind kind;
    const char *target;
    const char *secret;             // signs a webhook, unsubscribes an address, or encrypts a push
    char token_digest[DIGEST_SIZE]; // of the log-in that a push channel belongs to
    const char *contact;            // the site's URL, for its push service
    bool verified;
    bool paused;      // by a new password: it is sent nothing until its owner keeps it
    unsigned choices; // a bit for each notice_choice
    int64_t created_at;
    int failures; // since the last success
    const char *last_error;
    enum channel_test test;
};

// How many mails with a link one address may be sent in a period, whoever asks.
struct mail_quota {
    char digest[DIGEST_SIZE]; // tells one quota from another
    int64_t count;
    int64_t period;
};

// For an operation on one channel of one user. Another's is ERROR_NOT_FOUND.
struct channel_request {
    struct channel channel; // in: its id, its user and what is to be stored; out: all of it
    struct mail_quota quota;
    int64_t now;
};
void store_find_channel(struct store *store, struct channel_request *request, struct then then);
// Queues a verification if it needs one. ERROR_CONFLICT or ERROR_QUOTA_REACHED.
void store_add_channel(struct store *store, struct channel_request *request, struct then then);
void store_choose_notices(struct store *store, struct channel_request *request, struct then then);
// Ends its pause, if it has one.
void store_keep_channel(struct store *store, struct channel_request *request, struct then then);
// Queues a test notice, or a verification if it needs one. ERROR_QUOTA_REACHED, or ERROR_CONFLICT
// if it is paused.
void store_test_channel(struct store *store, struct channel_request *request, struct then then);
void store_remove_channel(struct store *store, struct channel_request *request, struct then then);

struct channel_list {
    const char *user_id;
    int limit;
    struct cursor cursor; // in: where to start; out: where to go on, or zeroed at the end

    struct channel channels[CHANNELS_MAX];
    int count;
};
// The oldest first.
void store_list_channels(struct store *store, struct channel_list *request, struct then then);

// A link that is unknown, used or too old is ERROR_NOT_FOUND.
struct mail_link {
    const char *token;
    int64_t now;
};
void store_verify_address(struct store *store, struct mail_link *request, struct then then);
// The address stays, for password resets.
void store_unsubscribe(struct store *store, struct mail_link *request, struct then then);

struct reset_request {
    const char *address; // in lower case
    struct mail_quota quota;
    int64_t now;
};
// Queues a mail for each account that has verified the address. Succeeds, and writes, even if none
// has or the quota is spent, so that neither the reply nor its delay tells which.
void store_request_reset(struct store *store, struct reset_request *request, struct then then);

struct password_reset {
    const char *token;
    struct log_in *log_in; // with the new password's hash; gets the user
};
// Ends every other log-in and API token, and pauses every other channel.
void store_reset_password(struct store *store, struct password_reset *request, struct then then);
