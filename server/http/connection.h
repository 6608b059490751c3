// What the files of this folder share.
#pragma once

#include <llhttp.h>
#include <netinet/in.h>

#include "common/base/memory.h"
#include "server/http/crowding.h"
#include "server/http/traffic.h"

enum {
    READ_SIZE = 64 * 1024
};

struct http_server {
    struct runtime *runtime;
    const struct settings *settings;
    struct http_application application;
    uv_tcp_t listener;
    uv_idle_t resumer;
    struct list connections;
    struct list resumable; // have more input to parse, once the stack has unwound
    int64_t connection_count;
    struct crowd crowd;
    size_t unsent; // with that of closed connections, which libuv has yet to give back
    int open_handles;
    bool draining;
    bool warned_of_proxy;
    struct traffic *traffic;
    struct ticker ticker;
    int64_t swept_at;
    int64_t date_second;
    char date[32];
    char url[80];
    struct buffer output;
    char input[READ_SIZE];
};

enum phase {
    PHASE_IDLE,
    PHASE_HEAD,
    PHASE_BODY,
    PHASE_HANDLING,
    PHASE_STREAMING,
    PHASE_ENDING // our last reply is written; input is dropped, so that no reset destroys it
};

// Offsets in the request's head.
struct span {
    uint16_t start;
    uint16_t end;
};

struct header {
    struct span name;
    struct span value;
};

struct request {
    llhttp_t parser;
    struct buffer head;
    struct buffer body;
    size_t body_max;
    size_t raw_body_size; // with the chunks' framing
    struct span target;
    int header_count;
    struct header headers[HTTP_HEADERS_MAX + 1];
    bool head_complete;
    bool head_only;
    bool keep_alive;
};

struct connection {
    uv_tcp_t socket;
    struct http_server *server;
    struct connection *parent; // of a subrequest
    struct list link;
    struct list resume_link;
    enum phase phase;
    int64_t deadline; // in uptime
    struct place place;
    size_t unsent; // of writes that libuv has yet to finish, none of which is empty
    bool reading;
    bool peer_finished;
    bool closed; // the socket is gone, and the handler has yet to let go
    struct buffer unparsed;
    struct buffer reply_headers;
    struct request request;
    struct exchange exchange;
    struct exchange_watch watch;
    struct visit visit;
    bool from_proxy;
    char peer[INET6_ADDRSTRLEN];
    char forwarded_for[INET6_ADDRSTRLEN];
};

static inline struct connection *connection_of(const struct exchange *exchange)
{
    return CONTAINER_OF(exchange, struct connection, exchange);
}

void connection_accept(struct http_server *server);
void connection_resume(struct connection *connection);
void connection_write(struct connection *connection, struct bytes first, struct bytes second);
// The same, but it takes `body` and sends it with no copy.
void connection_write_buffer(struct connection *connection, struct bytes head, struct buffer *body);
void connection_finish_exchange(struct connection *connection);
void connection_time_out(struct connection *connection);
// Makes it let go of its buffers.
void connection_shed(struct connection *connection);
void connection_close(struct connection *connection);

// As http_reply, but it takes `body`.
void reply_with_buffer(struct connection *connection, int status, const char *type,
                       struct buffer *body);

const char *subrequest_header(const struct connection *connection, const char *name);
void subrequest_add_header(struct connection *connection, const char *name, const char *value);
// Frees the connection.
void subrequest_finish(struct connection *connection, int status, struct bytes body);

void proxies_meet_peer(struct connection *connection);
// Once the head is read.
void proxies_find_caller(struct connection *connection);

void server_schedule_resume(struct connection *connection);

enum request_progress {
    REQUEST_PARTIAL,
    REQUEST_COMPLETE,
    REQUEST_REFUSED
};

void request_begin(struct connection *connection);
// Takes what belongs to this request from the front of `input`.
enum request_progress request_feed(struct connection *connection, struct bytes *input,
                                   struct error *error);
// Keeps a small buffer for the next head.
void request_end(struct connection *connection);
void request_free(struct connection *connection);
