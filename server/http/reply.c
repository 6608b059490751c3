// Writing replies and event streams.
#include <time.h>

#include "server/http/connection.h"
#include "server/runtime/text.h"

static const char *status_title(int status)
{
    static const struct {
        int status;
        const char *title;
    } titles[] = {
        {200, "OK"},
        {201, "Created"},
        {202, "Accepted"},
        {204, "No Content"},
        {304, "Not Modified"},
        {400, "Bad Request"},
        {401, "Unauthorized"},
        {403, "Forbidden"},
        {404, "Not Found"},
        {405, "Method Not Allowed"},
        {408, "Request Timeout"},
        {409, "Conflict"},
        {410, "Gone"},
        {412, "Precondition Failed"},
        {413, "Content Too Large"},
        {417, "Expectation Failed"},
        {422, "Unprocessable Content"},
        {429, "Too Many Requests"},
        {431, "Request Header Fields Too Large"},
        {503, "Service Unavailable"},
    };
    for (size_t i = 0; i < COUNT_OF(titles); i++) {
        if (titles[i].status == status)
            return titles[i].title;
    }
    return "Internal Server Error";
}

static const char *current_date(struct http_server *server)
{
    time_t now = (time_t)(runtime_now(server->runtime) / SECOND);
    if (now != server->date_second) {
        struct tm parts;
        strftime(server->date, sizeof server->date, "%a, %d %b %Y %H:%M:%S GMT",
                 gmtime_r(&now, &parts));
        server->date_second = now;
    }
    return server->date;
}

static void append_header(struct buffer *out, const char *name, const char *value)
{
    size_t name_size = strlen(name);
    size_t value_size = strlen(value);
    char *at = buffer_reserve(out, name_size + value_size + strlen(": \r\n"));
    at = put_bytes(put_bytes(at, name, name_size), ": ", 2);
    for (size_t i = 0; i < value_size; i++)
        at[i] = (char)((unsigned char)value[i] < ' ' ? ' ' : value[i]);
    buffer_extend_to(out, put_bytes(at + value_size, "\r\n", 2));
}

void http_add_header(struct exchange *exchange, const char *name, const char *value)
{
    struct connection *connection = connection_of(exchange);
    if (connection->parent)
        subrequest_add_header(connection, name, value);
    else
        append_header(&connection->reply_headers, name, value);
}

// All but the length and the blank line.
static struct buffer *begin_head(struct connection *connection, int status, const char *type)
{
    struct buffer *head = &connection->server->output;
    head->size = 0;
    buffer_append_text(head, "HTTP/1.1 ");
    buffer_append_int(head, status);
    buffer_append_char(head, ' ');
    buffer_append_text(head, status_title(status));
    buffer_append_text(head, "\r\nX-Content-Type-Options: nosniff\r\n");
    append_header(head, "Date", current_date(connection->server));
    append_header(head, "X-Request-Id", connection->visit.id);
    if (type)
        append_header(head, "Content-Type", type);
    if (connection->server->draining)
        connection->request.keep_alive = false;
    if (!connection->request.keep_alive)
        append_header(head, "Connection", "close");
    else if (connection->request.parser.http_minor == 0)
        append_header(head, "Connection", "keep-alive");
    buffer_append(head, connection->reply_headers.data, connection->reply_headers.size);
    return head;
}

static struct bytes write_head(struct connection *connection, int status, const char *type,
                               size_t body_size)
{
    struct buffer *head = begin_head(connection, status, type);
    if (status != 204 && status != 304) {
        buffer_append_text(head, "Content-Length: ");
        buffer_append_int(head, (long long)body_size);
        buffer_append_text(head, "\r\n");
    }
    buffer_append_text(head, "\r\n");
    return buffer_bytes(head);
}

static void end_reply(struct connection *connection, int status, size_t body_size)
{
    traffic_record(connection->server->traffic, &connection->exchange, &connection->visit, status,
                   body_size);
    connection_finish_exchange(connection);
}

void http_reply(struct exchange *exchange, int status, const char *type, struct bytes body)
{
    struct connection *connection = connection_of(exchange);
    if (connection->parent) {
        subrequest_finish(connection, status, body);
        return;
    }
    struct bytes head = write_head(connection, status, type, body.size);
    if (connection->request.head_only)
        body.size = 0;
    connection_write(connection, head, body);
    end_reply(connection, status, body.size);
}

void reply_with_buffer(struct connection *connection, int status, const char *type,
                       struct buffer *body)
{
    if (connection->parent) {
        subrequest_finish(connection, status, buffer_bytes(body));
        buffer_free(body);
        return;
    }
    struct bytes head = write_head(connection, status, type, body->size);
    if (connection->request.head_only)
        body->size = 0;
    size_t body_size = body->size;
    connection_write_buffer(connection, head, body);
    end_reply(connection, status, body_size);
}

void http_refuse(struct exchange *exchange, const struct error *error)
{
    http_refuse_with(exchange, error, (struct bytes){0});
}

static void write_blamed_field(const struct error_field *field, struct json_writer *json)
{
    json_field_string(json, "field", field->path);
    if (field->fault == FIELD_UNKNOWN_CHOICE)
        json_field_string(json, "fault", "unknownChoice");
    if (field->fault == FIELD_OUT_OF_RANGE) {
        json_field_string(json, "fault", "outOfRange");
        json_field_int(json, "min", field->min);
        json_field_int(json, "max", field->max);
    }
}

void http_refuse_with(struct exchange *exchange, const struct error *error, struct bytes fields)
{
    int status = error_status(error->kind);
    connection_of(exchange)->visit.error = error->code;
    struct buffer body = {0};
    struct json_writer json = {.out = &body};
    json_object_begin(&json);
    json_field_string(&json, "type", "about:blank");
    json_field_string(&json, "title", status_title(status));
    json_field_int(&json, "status", status);
    json_field_string(&json, "code", error->code);
    json_field_string(&json, "detail", error->detail);
    if (error->field.path[0])
        write_blamed_field(&error->field, &json);
    if (fields.size > 0)
        json_raw(&json, fields.data, fields.size);
    json_object_end(&json);
    buffer_append_char(&body, '\n');
    if (status == 401)
        http_add_header(exchange, "WWW-Authenticate", "Bearer");
    if (status == 503)
        http_add_header(exchange, "Retry-After", "1");
    http_reply(exchange, status, "application/problem+json", buffer_bytes(&body));
    buffer_free(&body);
}

void http_stream_begin(struct exchange *exchange)
{
    struct connection *connection = connection_of(exchange);
    connection->request.keep_alive = false;
    connection->phase = PHASE_STREAMING;
    struct buffer *head = begin_head(connection, 200, "text/event-stream");
    // Or nginx holds events back.
    buffer_append_text(head, "X-Accel-Buffering: no\r\n\r\n");
    if (!connection->request.head_only)
        buffer_append_text(head, "retry: 2000\n\n");
    connection_write(connection, buffer_bytes(head), (struct bytes){0});
    traffic_record(connection->server->traffic, exchange, &connection->visit, 200, 0);
    if (connection->request.head_only)
        connection_close(connection);
    request_free(connection);
    buffer_free(&connection->reply_headers);
}

static void write_to_stream(struct connection *connection, struct bytes text)
{
    if (uv_stream_get_write_queue_size((uv_stream_t *)&connection->socket) >
        HTTP_STREAM_BACKLOG_MAX)
        connection_close(connection);
    connection_write(connection, text, (struct bytes){0});
}

void http_stream_event(struct exchange *exchange, const char *name, int id, struct bytes data)
{
    struct connection *connection = connection_of(exchange);
    struct buffer *text = &connection->server->output;
    text->size = 0;
    if (id >= 0)
        buffer_printf(text, "id: %d\n", id);
    buffer_printf(text, "event: %s\ndata: ", name);
    buffer_append(text, data.data, data.size);
    buffer_append_text(text, "\n\n");
    write_to_stream(connection, buffer_bytes(text));
}

void http_stream_heartbeat(struct exchange *exchange)
{
    write_to_stream(connection_of(exchange), text_bytes(":\n\n"));
}

bool http_stream_is_backed_up(const struct exchange *exchange)
{
    return connection_of(exchange)->unsent > 0;
}

void http_stream_end(struct exchange *exchange)
{
    connection_finish_exchange(connection_of(exchange));
}
