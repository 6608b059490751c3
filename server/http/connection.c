// A connection's life: reading, writing, time limits and closing.
#include "server/http/connection.h"

#define LINGER (2 * SECOND)

struct pending_write {
    uv_write_t request;
    size_t size;
    char *taken; // a buffer's bytes, which are sent in place of a copy
    char bytes[];
};

static uv_stream_t *stream_of(struct connection *connection)
{
    return (uv_stream_t *)&connection->socket;
}

static bool is_closing(const struct connection *connection)
{
    return uv_is_closing((const uv_handle_t *)&connection->socket);
}

static bool is_with_handler(const struct connection *connection)
{
    return connection->phase == PHASE_HANDLING || connection->phase == PHASE_STREAMING;
}

static void enter(struct connection *connection, enum phase phase, int64_t time_limit)
{
    connection->phase = phase;
    connection->deadline =
        time_limit == NEVER ? NEVER : runtime_uptime(connection->server->runtime) + time_limit;
    crowd_set_waiting(connection, time_limit != NEVER);
}

static int64_t idle_limit(const struct connection *connection)
{
    return connection->server->settings->limits_idle_seconds * SECOND;
}

static void destroy(struct connection *connection)
{
    connection->server->connection_count--;
    list_remove(&connection->link);
    list_remove(&connection->resume_link);
    request_free(connection);
    buffer_free(&connection->reply_headers);
    free(connection);
}

static void on_closed(uv_handle_t *handle)
{
    struct connection *connection = handle->data;
    connection->closed = true;
    if (!is_with_handler(connection))
        destroy(connection);
    else if (connection->watch.gone)
        connection->watch.gone(connection->watch.context);
}

void connection_close(struct connection *connection)
{
    if (is_closing(connection))
        return;
    connection->deadline = NEVER;
    crowd_leave(connection);
    list_remove(&connection->resume_link);
    buffer_free(&connection->unparsed);
    uv_close((uv_handle_t *)&connection->socket, on_closed);
}

static void refuse(struct connection *connection, const struct error *error)
{
    connection->request.keep_alive = false;
    enter(connection, PHASE_HANDLING, NEVER);
    http_refuse(&connection->exchange, error);
}

static bool is_receiving(const struct connection *connection)
{
    return connection->phase == PHASE_HEAD || connection->phase == PHASE_BODY;
}

static bool wants_input(const struct connection *connection)
{
    // A peer that does not read its replies gets no more of them.
    if (connection->phase == PHASE_IDLE)
        return connection->unsent == 0 && !is_closing(connection);
    return is_receiving(connection);
}

// Stops after one request, so that a pipelining peer takes turns with the others.
static void parse(struct connection *connection, struct bytes *input)
{
    struct http_server *server = connection->server;
    if (input->size == 0 || !wants_input(connection))
        return;
    if (connection->phase == PHASE_IDLE) {
        enter(connection, PHASE_HEAD, server->settings->limits_request_seconds * SECOND);
        request_begin(connection);
    }
    struct error error;
    enum request_progress progress = request_feed(connection, input, &error);
    if (progress == REQUEST_REFUSED) {
        refuse(connection, &error);
    } else if (progress == REQUEST_COMPLETE) {
        enter(connection, PHASE_HANDLING, NEVER);
        server->application.handle(server->application.context, &connection->exchange);
    }
}

static void keep_unparsed(struct connection *connection, struct bytes input)
{
    if (!is_closing(connection))
        buffer_append(&connection->unparsed, input.data, input.size);
}

static void lend_buffer(uv_handle_t *handle, size_t suggested, uv_buf_t *buffer)
{
    (void)suggested;
    struct connection *connection = handle->data;
    *buffer = uv_buf_init(connection->server->input, READ_SIZE);
}

static void on_read(uv_stream_t *stream, ssize_t size, const uv_buf_t *buffer);

// Decides what comes next, after input or output has moved.
static void carry_on(struct connection *connection)
{
    if (is_closing(connection))
        return;
    if (connection->phase == PHASE_ENDING || connection->phase == PHASE_STREAMING)
        buffer_free(&connection->unparsed);
    bool has_input = connection->unparsed.size > 0;
    bool is_quiet = !has_input && !is_with_handler(connection) && connection->unsent == 0;
    bool is_over = connection->peer_finished ||
                   (connection->server->draining && connection->phase != PHASE_BODY);
    if ((is_quiet && is_over) || (connection->peer_finished && connection->watch.gone)) {
        connection_close(connection);
        return;
    }
    if (has_input && wants_input(connection))
        server_schedule_resume(connection);
    bool should_read = !connection->peer_finished && connection->unparsed.size < READ_SIZE;
    if (should_read && !connection->reading)
        uv_read_start(stream_of(connection), lend_buffer, on_read);
    else if (!should_read && connection->reading)
        uv_read_stop(stream_of(connection));
    connection->reading = should_read;
    crowd_weigh(connection);
}

static void on_read(uv_stream_t *stream, ssize_t size, const uv_buf_t *buffer)
{
    struct connection *connection = stream->data;
    if (size == UV_EOF) {
        connection->peer_finished = true;
    } else if (size < 0) {
        connection_close(connection);
    } else {
        struct bytes input = {buffer->base, (size_t)size};
        if (connection->unparsed.size == 0)
            parse(connection, &input);
        keep_unparsed(connection, input);
    }
    carry_on(connection);
    // So that the store's writer can begin on this change while other connections are read.
    runtime_run_deferred(connection->server->runtime);
}

void connection_resume(struct connection *connection)
{
    if (connection->closed) {
        // The handler may have stopped watching since this was scheduled.
        if (connection->watch.gone)
            connection->watch.gone(connection->watch.context);
        return;
    }
    struct buffer taken = connection->unparsed;
    struct bytes input = buffer_bytes(&taken);
    bool peer_finished = connection->peer_finished;
    // Or the end of this exchange would look like the end of the input.
    connection->peer_finished = false;
    connection->unparsed = (struct buffer){0};
    parse(connection, &input);
    keep_unparsed(connection, input);
    buffer_free(&taken);
    connection->peer_finished = peer_finished;
    carry_on(connection);
}

static void on_written(uv_write_t *request, int status)
{
    struct connection *connection = request->handle->data;
    struct pending_write *write = CONTAINER_OF(request, struct pending_write, request);
    size_t size = write->size;
    free(write->taken);
    free(write);
    connection->unsent -= size;
    connection->server->unsent -= size;
    if (status < 0)
        connection_close(connection);
    if (is_closing(connection) || connection->unsent > 0)
        return;
    if (connection->phase == PHASE_STREAMING) {
        enter(connection, PHASE_STREAMING, NEVER);
        if (connection->watch.drained)
            connection->watch.drained(connection->watch.context);
    }
    carry_on(connection);
}

// Takes `write`, of which `rest` is still to be sent.
static void queue_write(struct connection *connection, struct pending_write *write, uv_buf_t rest)
{
    struct http_server *server = connection->server;
    // Shed connections give their memory back only when this turn of the loop ends.
    if (server->unsent > 2 * server->crowd.held_max ||
        uv_write(&write->request, stream_of(connection), &rest, 1, on_written) != 0) {
        free(write->taken);
        free(write);
        connection_close(connection);
        return;
    }
    if (connection->unsent == 0 && connection->phase == PHASE_STREAMING)
        enter(connection, PHASE_STREAMING, idle_limit(connection));
    connection->unsent += write->size;
    server->unsent += write->size;
    crowd_weigh(connection);
}

static void queue_copy(struct connection *connection, const uv_buf_t parts[2], size_t skipped)
{
    size_t size = parts[0].len + parts[1].len;
    struct pending_write *write = memory_resize(NULL, sizeof *write + size);
    write->size = size;
    write->taken = NULL;
    memcpy(write->bytes, parts[0].base, parts[0].len);
    if (parts[1].len > 0)
        memcpy(write->bytes + parts[0].len, parts[1].base, parts[1].len);
    queue_write(connection, write,
                (uv_buf_t){.base = write->bytes + skipped, .len = size - skipped});
}

void connection_write(struct connection *connection, struct bytes first, struct bytes second)
{
    if (is_closing(connection))
        return;
    uv_buf_t parts[] = {{.base = (char *)first.data, .len = first.size},
                        {.base = (char *)second.data, .len = second.size}};
    int sent = uv_try_write(stream_of(connection), parts, second.size > 0 ? 2 : 1);
    if (sent == UV_EAGAIN)
        sent = 0;
    if (sent >= 0 && (size_t)sent == first.size + second.size)
        return;
    if (sent >= 0)
        queue_copy(connection, parts, (size_t)sent);
    else
        connection_close(connection);
}

void connection_write_buffer(struct connection *connection, struct bytes head, struct buffer *body)
{
    bool is_small = body->size <= READ_SIZE;
    connection_write(connection, head, is_small ? buffer_bytes(body) : (struct bytes){0});
    if (is_small || is_closing(connection)) {
        buffer_free(body);
        return;
    }
    struct pending_write *write = memory_zeroed(sizeof *write);
    write->size = body->size;
    write->taken = body->data;
    *body = (struct buffer){0};
    queue_write(connection, write, (uv_buf_t){.base = write->taken, .len = write->size});
}

static void on_shut_down(uv_shutdown_t *request, int status)
{
    (void)status;
    free(request);
}

static void begin_ending(struct connection *connection)
{
    enter(connection, PHASE_ENDING, connection->unsent > 0 ? idle_limit(connection) : LINGER);
    uv_shutdown_t *request = memory_zeroed(sizeof *request);
    if (is_closing(connection) || uv_shutdown(request, stream_of(connection), on_shut_down) != 0)
        free(request);
}

void connection_finish_exchange(struct connection *connection)
{
    if (connection->closed) {
        destroy(connection);
        return;
    }
    connection->watch = (struct exchange_watch){0};
    connection->reply_headers.size = 0;
    request_end(connection);
    if (connection->request.keep_alive)
        enter(connection, PHASE_IDLE, idle_limit(connection));
    else
        begin_ending(connection);
    carry_on(connection);
}

void http_watch(struct exchange *exchange, struct exchange_watch watch)
{
    struct connection *connection = connection_of(exchange);
    connection->watch = watch;
    connection->visit.has_waited = true;
    if (connection->closed)
        server_schedule_resume(connection);
    else
        carry_on(connection);
}

bool http_has_hung_up(const struct exchange *exchange)
{
    const struct connection *connection = connection_of(exchange);
    if (connection->parent)
        connection = connection->parent;
    return connection->peer_finished || is_closing(connection);
}

void connection_time_out(struct connection *connection)
{
    if (!is_receiving(connection)) {
        connection_close(connection);
        return;
    }
    struct error error;
    error_format(&error, ERROR_REQUEST_TIMEOUT, "The request did not arrive within %d seconds.",
                 (int)connection->server->settings->limits_request_seconds);
    refuse(connection, &error);
}

void connection_shed(struct connection *connection)
{
    if (!is_receiving(connection) || connection->unsent > 0) {
        connection_close(connection);
        return;
    }
    struct error error;
    error_format(&error, ERROR_BUSY, "The server has no room for this request. Try again shortly.");
    refuse(connection, &error);
}

static void record_peer(struct connection *connection)
{
    struct sockaddr_storage address;
    int size = sizeof address;
    if (uv_tcp_getpeername(&connection->socket, (struct sockaddr *)&address, &size) == 0)
        uv_ip_name((struct sockaddr *)&address, connection->peer, sizeof connection->peer);
    proxies_meet_peer(connection);
}

void connection_accept(struct http_server *server)
{
    struct connection *connection = memory_zeroed(sizeof *connection);
    connection->server = server;
    server->connection_count++;
    list_append(&server->connections, &connection->link);
    list_init(&connection->resume_link);
    uv_tcp_init(&server->runtime->loop, &connection->socket);
    connection->socket.data = connection;
    if (uv_accept((uv_stream_t *)&server->listener, stream_of(connection)) != 0) {
        connection_close(connection);
        return;
    }
    uv_tcp_nodelay(&connection->socket, 1);
    record_peer(connection);
    if (crowd_admit(connection)) {
        enter(connection, PHASE_IDLE, idle_limit(connection));
        carry_on(connection);
        return;
    }
    request_begin(connection);
    struct error error;
    error_format(&error, ERROR_BUSY, "The server has too many connections. Try again shortly.");
    refuse(connection, &error);
}
