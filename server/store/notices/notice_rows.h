// What the operations on games, channels and the outbox share.
#pragma once

#include "server/store/job.h"
#include "server/store/notices/outbox.h"
#include "server/store/social/chat.h"

// Of `channels c`.
#define CHANNEL_COLUMNS                                                                 \
    "c.id, c.user_id, c.kind, c.target, c.secret, c.verified, c.choices, c.created_at," \
    " c.failures, c.last_error, c.token_digest, c.contact,"                             \
    " coalesce((SELECT min(attempts) FROM outbox WHERE channel_id = c.id"               \
    " AND game_id = '' AND kind IN ('test', 'verification')), -1)"

// The bits of the column `verified`. Only a channel with `verified = 1` is sent notices and reset
// links, so a server that shares the database and knows nothing of pauses honours them too.
enum {
    CHANNEL_VERIFIED = 1,
    CHANNEL_PAUSED = 2
};

// Takes CHANNEL_COLUMNS from the current row.
void channel_row_read(struct job *job, struct channel *channel);
// By its id and its user, or ERROR_NOT_FOUND.
bool channel_find(struct job *job, struct channel *channel);
// ERROR_QUOTA_REACHED.
bool channels_check_room(struct job *job, const char *user_id);
void channel_insert(struct sql *sql, const struct channel *channel);
void channel_remove(struct sql *sql, const char *id);
bool choices_include(unsigned choices, enum notice_kind kind);

// Pauses the user's channels but the spared one, which may be NULL, and drops what waits for them.
// Ends every link that was mailed to the user.
void channels_pause(struct sql *sql, const char *user_id, const char *spared_id);

// A channel is locked by whoever changes its outbox, so that its due time misses no notice.
void channels_lock_ahead(struct sql *sql, const char *user_id);
// Locks, and reads for the next. No job of the batch may change whose channels they are.
void outbox_read_ahead(struct sql *sql, const struct game_commit *commit);
void outbox_add_for_game(struct job *job, const struct game_commit *commit);
// For the line that has just been added.
void outbox_add_for_chat(struct job *job, const struct chat_post *post);
// A test, a verification or a reset, which waits for no other notice.
void outbox_add_urgent(struct job *job, const char *channel_id, enum notice_kind kind, int64_t now);

// Also reads the notice's game.
bool notice_is_worth_sending(struct job *job, const struct channel *channel,
                             struct queued_notice *notice, int64_t now);
// The same for all URLs of one kind that lead to one host and port.
void host_name(const struct channel *channel, char name[HOST_NAME_SIZE]);
// Whether the delivery may go to its host now. If not, its channel is due again when it may.
bool host_admit(struct sql *sql, struct delivery *delivery, int64_t now);
// For a channel that turns out to have nothing to send.
void host_give_up_place(struct sql *sql, const struct channel *channel);
void host_settle(struct sql *sql, const struct receiving_host *host);

// Takes out of the delivery what can wait until its user's quiet hours end, and puts that off.
void outbox_hold_until_morning(struct sql *sql, struct delivery *delivery,
                               const struct claim *claim);
// After a change of the user's quiet hours or time zone: what was put off is judged again.
void outbox_wake(struct job *job, const char *user_id, int64_t now);

void outbox_mend_future_times(struct sql *sql, int64_t now);

// Counts one mail, unless the quota is spent.
bool mail_quota_take(struct sql *sql, const struct mail_quota *quota, int64_t now);
// Makes the token of a verification or a reset, and stores its digest.
void mail_token_issue(struct sql *sql, struct delivery *delivery, int64_t now);
