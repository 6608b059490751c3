// One message on its way through libcurl.
#pragma once

#include <curl/curl.h>
#include <stdatomic.h>

#include "server/notify/smtp_refusal.h"
#include "server/runtime/pool.h"
#include "server/runtime/settings.h"

// What came of it.
struct reply {
    CURLcode code;
    long status;          // of HTTP, or 0 if there was none
    int64_t retry_after;  // 0 if none was asked
    bool forbidden;       // it had no address that may be reached
    bool unsealable;      // a stored key is damaged
    bool cut_short;       // by us
    bool limits_only_url; // by Discord's X-RateLimit-Scope, a 429 leaves its other webhooks free
    struct smtp_refusal refusal;
};

struct transfer {
    const char *destination; // a URL, or an email address
    struct curl_slist *headers;
    struct buffer body;
    bool keeps_connection; // open, for the next message to the same host
    // May be NULL. The slow part of composing, which is done off the loop. False if it cannot be.
    bool (*seal)(struct transfer *transfer);
    const void *seal_context;
    void (*done)(struct transfer *transfer); // on the loop, and never before sending returns

    struct reply reply;
    char curl_error[CURL_ERROR_SIZE];

    // The sender's own.
    CURL *easy;
    struct task task;
    struct list link;
    int64_t sent_at;
    atomic_bool cancelled;
    size_t bytes_moved;
    bool has_connected;
    const char *from; // of a mail
    enum smtp_step step;
    bool has_quit;
};

// The value must be the server's own text.
__attribute__((format(printf, 2, 3))) void transfer_add_header(struct transfer *transfer,
                                                               const char *format, ...);
// Makes `easy`, with what mail and webhooks have in common.
void transfer_prepare(struct transfer *transfer, const struct settings *settings, const char *url,
                      const char *protocols);
// Once it is done.
void transfer_free(struct transfer *transfer);

// Webhooks and pushes.
struct web_sender *web_sender_start(struct runtime *runtime, const struct settings *settings);
void web_send(struct web_sender *sender, struct transfer *transfer);
// `done` follows soon.
void web_cancel(struct web_sender *sender, struct transfer *transfer);
// Once no transfer is left.
void web_sender_close(struct web_sender *sender);

enum {
    MAILS_AT_ONCE = 8
};

bool mail_check_settings(const struct settings *settings, struct error *error);
// Threads for mail, to be given to pool_close. They take MAILS_AT_ONCE transfers.
struct pool *mail_sender_start(struct runtime *runtime);
void mail_send(struct pool *sender, const struct settings *settings, struct transfer *transfer);
// `done` follows within about a second.
void mail_cancel(struct transfer *transfer);
