// An HTTP/1.1 server that knows nothing of games. A connection serves one exchange at a time.
//
// The handler owns an exchange until it calls http_reply, http_refuse or http_stream_end, exactly
// once, now or later. That stays safe after the peer has gone.
#pragma once

#include "common/base/error.h"
#include "server/runtime/ids.h"
#include "server/runtime/runtime.h"
#include "server/runtime/settings.h"

enum {
    HTTP_HEAD_MAX = 16 * 1024,
    HTTP_HEADERS_MAX = 100,
    HTTP_BODY_MAX = 64 * 1024,
    HTTP_WORTH_COMPRESSING = 2 * 1024,
    HTTP_STREAM_BACKLOG_MAX = 256 * 1024
};

// What the handler tells the log and the metrics, which never see the path or query as sent. The
// strings last for good, and none is a caller's.
struct exchange_notes {
    const char *prefix; // of the next two; may be NULL
    const char *route;  // a pattern, such as "/games/{id}"
    const char *file;   // stands for the pattern in the log; may be NULL
    char user_id[ID_SIZE];
    char game_id[ID_SIZE];
};

struct exchange {
    const char *method; // HEAD is given as GET, and its reply loses the body
    char *path;         // as it was sent, with its %-escapes
    char *query;        // what followed the '?', or ""
    struct bytes body;
    const char *peer; // the caller's IP address, as any trusted proxy gives it
    struct exchange_notes notes;
};

// For an exchange that stays open. Neither is called from within a call to this module.
struct exchange_watch {
    void (*gone)(void *context);    // the peer has left, or was too slow; end the exchange
    void (*drained)(void *context); // all that was written to a stream is sent; may be NULL
    void *context;
};

struct http_application {
    void (*handle)(void *context, struct exchange *exchange);
    // Asked, with only the head read, about a body that is larger than HTTP_BODY_MAX.
    size_t (*body_max)(const struct exchange *exchange);
    void *context;
};

// Listens on `[server] listen`.
struct http_server *http_start(struct runtime *runtime, const struct settings *settings,
                               struct http_application application, struct error *error);
// "http://HOST:PORT", with the port that was really bound.
const char *http_url(const struct http_server *server);
// Accepts no more, and closes each connection once its exchange has ended.
void http_drain(struct http_server *server);
// Closes every connection now.
void http_cut_off(struct http_server *server);
bool http_is_drained(const struct http_server *server);
// Once it is drained.
void http_close(struct http_server *server);

// Those of the whole server, in Prometheus's format.
void http_write_metrics(const struct exchange *exchange, struct buffer *out);

// NULL if it is absent. The name is in lower case.
const char *http_header(const struct exchange *exchange, const char *name);
// Copies the value into `value`; false if it is absent or does not fit.
bool http_cookie(const struct exchange *exchange, const char *name, char *value, size_t size);
// Whether If-None-Match names this entity tag.
bool http_has_cached(const struct exchange *exchange, const char *etag);
// The same, from that header's value or NULL, on any thread.
bool http_tags_name(const char *tags, const char *etag);
bool http_accepts_gzip(const struct exchange *exchange);
// Whether the peer has closed its end. One that has only stopped sending looks the same.
bool http_has_hung_up(const struct exchange *exchange);

// Control characters in the value are replaced, so it cannot add a header.
void http_add_header(struct exchange *exchange, const char *name, const char *value);
// `type` is NULL when there is no body.
void http_reply(struct exchange *exchange, int status, const char *type, struct bytes body);

// A body that can be compressed off the loop, and is sent with no copy.
struct packed_body {
    struct buffer bytes;
    // Unless it is 0, what follows this offset is compressed with no reference to what is before
    // it. So the reply's size cannot show that a guess on one side matches a secret on the other.
    size_t wall;
    bool has_wall_after_each_line; // in place of that one
    bool is_compressed;
};
// On any thread. Compresses it, if that is worth it.
void http_pack(struct packed_body *body, bool accepts_gzip);
// Takes the body's bytes.
void http_reply_packed(struct exchange *exchange, int status, const char *type,
                       struct packed_body *body);

// As RFC 9457 problem details.
void http_refuse(struct exchange *exchange, const struct error *error);
// The same, with more members: `fields` is JSON, as it would stand between an object's braces.
void http_refuse_with(struct exchange *exchange, const struct error *error, struct bytes fields);
void http_watch(struct exchange *exchange, struct exchange_watch watch);

// `body` is valid only during the call.
typedef void subreply_handler(void *context, int status, struct bytes body);
enum subrequest_sender {
    AS_CALLER,  // with the parent's cookie or token
    AS_STRANGER // with neither
};
// Has the application answer a GET from the parent's address. A cookie that it sets goes with the
// parent's reply, which must wait for `done`. It is not for a stream or a long poll, and is not
// logged.
void http_subrequest(struct exchange *parent, const char *target, enum subrequest_sender sender,
                     subreply_handler *done, void *context);

// Server-sent events. Beginning a stream frees the request's path, headers and body.
void http_stream_begin(struct exchange *exchange);
// `data` is one line. An `id` below 0 is left out.
void http_stream_event(struct exchange *exchange, const char *name, int id, struct bytes data);
void http_stream_heartbeat(struct exchange *exchange);
bool http_stream_is_backed_up(const struct exchange *exchange);
void http_stream_end(struct exchange *exchange);
