// The listening socket, and what is done to all connections at once.
#include <netdb.h>
#include <stdio.h>

#include "server/http/connection.h"
#include "server/runtime/log.h"
#include "server/runtime/text.h"

enum {
    BACKLOG = 4096,
    KERNEL_UNSENT_MAX = 64 * 1024
};

static void on_connection(uv_stream_t *listener, int status)
{
    if (status < 0)
        log_line("Could not accept a connection: %s.", uv_strerror(status));
    else
        connection_accept(listener->data);
}

static void resume_connections(uv_idle_t *resumer)
{
    struct http_server *server = resumer->data;
    uv_idle_stop(resumer);
    struct list last;
    list_append(&server->resumable, &last);
    for (struct list *link; (link = list_shift(&server->resumable)) != &last;)
        connection_resume(CONTAINER_OF(link, struct connection, resume_link));
}

void server_schedule_resume(struct connection *connection)
{
    list_remove(&connection->resume_link);
    list_append(&connection->server->resumable, &connection->resume_link);
    uv_idle_start(&connection->server->resumer, resume_connections);
}

static void sweep(void *context)
{
    struct http_server *server = context;
    int64_t now = runtime_uptime(server->runtime);
    if (now - server->swept_at < SECOND)
        return;
    server->swept_at = now;
    LIST_EACH (link, &server->connections) {
        struct connection *connection = CONTAINER_OF(link, struct connection, link);
        if (connection->deadline <= now)
            connection_time_out(connection);
    }
}

static struct addrinfo *resolve(const char *address, struct error *error)
{
    char copy[256];
    TEXT_COPY(copy, address);
    char *host = copy;
    char *port = strrchr(copy, ':');
    int64_t number = 0;
    if (!port || !text_to_int(port + 1, 0, UINT16_MAX, &number)) {
        error_format(error, ERROR_INVALID_FIELD,
                     "The address to listen on is HOST:PORT, such as 127.0.0.1:3000, not \"%s\".",
                     address);
        return NULL;
    }
    if (host[0] == '[' && port[-1] == ']') {
        host++;
        port[-1] = '\0';
    }
    *port++ = '\0';
    struct addrinfo hints = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_PASSIVE | AI_NUMERICSERV};
    struct addrinfo *found = NULL;
    int status = getaddrinfo(text_or_null(host), port, &hints, &found);
    if (status != 0)
        error_format(error, ERROR_INTERNAL, "Cannot listen on %s: %s.", address,
                     gai_strerror(status));
    return found;
}

static void record_url(struct http_server *server)
{
    struct sockaddr_storage bound;
    int size = sizeof bound;
    char host[INET6_ADDRSTRLEN] = "";
    char port[8] = "";
    uv_tcp_getsockname(&server->listener, (struct sockaddr *)&bound, &size);
    getnameinfo((struct sockaddr *)&bound, (socklen_t)size, host, sizeof host, port, sizeof port,
                NI_NUMERICHOST | NI_NUMERICSERV);
    snprintf(server->url, sizeof server->url, strchr(host, ':') ? "http://[%s]:%s" : "http://%s:%s",
             host, port);
}

// Or the kernel keeps megabytes for each peer that does not read. Connections inherit it.
static void limit_kernel_buffers(const uv_tcp_t *listener)
{
    uv_os_fd_t socket;
    if (uv_fileno((const uv_handle_t *)listener, &socket) == 0)
        setsockopt(socket, IPPROTO_TCP, TCP_NOTSENT_LOWAT, &(int){KERNEL_UNSENT_MAX}, sizeof(int));
}

static bool start_listening(struct http_server *server, const char *address, struct error *error)
{
    struct addrinfo *found = resolve(address, error);
    if (!found)
        return false;
    // Of localhost's two addresses, more programs try the IPv4 one.
    const struct addrinfo *chosen = found;
    while (chosen && chosen->ai_family != AF_INET)
        chosen = chosen->ai_next;
    int status = uv_tcp_bind(&server->listener, (chosen ? chosen : found)->ai_addr, 0);
    freeaddrinfo(found);
    if (status == 0)
        status = uv_listen((uv_stream_t *)&server->listener, BACKLOG, on_connection);
    if (status != 0)
        return error_set(error, ERROR_INTERNAL, "Cannot listen on %s: %s.", address,
                         uv_strerror(status));
    limit_kernel_buffers(&server->listener);
    record_url(server);
    return true;
}

struct http_server *http_start(struct runtime *runtime, const struct settings *settings,
                               struct http_application application, struct error *error)
{
    struct http_server *server = memory_zeroed(sizeof *server);
    server->runtime = runtime;
    server->settings = settings;
    server->application = application;
    server->traffic = traffic_start(runtime, settings);
    crowd_init(&server->crowd, settings);
    list_init(&server->connections);
    list_init(&server->resumable);
    uv_tcp_init(&runtime->loop, &server->listener);
    uv_idle_init(&runtime->loop, &server->resumer);
    server->listener.data = server->resumer.data = server;
    server->open_handles = 2;
    ticker_start(runtime, &server->ticker, sweep, server);
    if (start_listening(server, settings->server_listen, error))
        return server;
    http_drain(server);
    http_close(server);
    return NULL;
}

const char *http_url(const struct http_server *server)
{
    return server->url;
}

void http_write_metrics(const struct exchange *exchange, struct buffer *out)
{
    const struct http_server *server = connection_of(exchange)->server;
    traffic_write_metrics(server->traffic, out);
    metric_write_single(out, "turnkeep_http_connections", "Connections that are open.",
                        (double)server->connection_count);
    metric_write_single(out, "turnkeep_http_buffered_bytes",
                        "What is held for slow peers and large requests.",
                        (double)server->crowd.held);
}

static void on_handle_closed(uv_handle_t *handle)
{
    struct http_server *server = handle->data;
    if (--server->open_handles > 0)
        return;
    buffer_free(&server->output);
    free(server);
}

void http_drain(struct http_server *server)
{
    server->draining = true;
    uv_close((uv_handle_t *)&server->listener, on_handle_closed);
    LIST_EACH (link, &server->connections) {
        struct connection *connection = CONTAINER_OF(link, struct connection, link);
        bool in_use = connection->phase == PHASE_BODY || connection->phase == PHASE_HANDLING;
        if (!in_use && connection->unsent == 0)
            connection_close(connection);
    }
}

void http_cut_off(struct http_server *server)
{
    LIST_EACH (link, &server->connections)
        connection_close(CONTAINER_OF(link, struct connection, link));
}

bool http_is_drained(const struct http_server *server)
{
    return server->connection_count == 0;
}

void http_close(struct http_server *server)
{
    ticker_stop(&server->ticker);
    traffic_close(server->traffic);
    uv_close((uv_handle_t *)&server->resumer, on_handle_closed);
}
