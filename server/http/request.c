// Parses one request with llhttp, and adds the limits and strictness that llhttp lacks.
#include <ctype.h>
#include <strings.h>

#include "server/http/connection.h"
#include "server/runtime/text.h"

// Enough for a body that is sent one byte to a chunk.
enum {
    RAW_BODY_FACTOR = 8
};

static struct request *request_of(llhttp_t *parser)
{
    return CONTAINER_OF(parser, struct request, parser);
}

// llhttp reads the head from our own copy, so the pieces of one span lie side by side.
static int extend(struct request *request, struct span *span, const char *at, size_t size)
{
    // A chunked body's trailers are ignored.
    if (request->head_complete)
        return 0;
    size_t offset = (size_t)(at - request->head.data);
    if (span->end == 0)
        span->start = (uint16_t)offset;
    span->end = (uint16_t)(offset + size);
    return 0;
}

static int on_target(llhttp_t *parser, const char *at, size_t size)
{
    return extend(request_of(parser), &request_of(parser)->target, at, size);
}

static int on_name(llhttp_t *parser, const char *at, size_t size)
{
    struct request *request = request_of(parser);
    return extend(request, &request->headers[request->header_count].name, at, size);
}

static int on_value(llhttp_t *parser, const char *at, size_t size)
{
    struct request *request = request_of(parser);
    if (size == 0)
        return 0;
    return extend(request, &request->headers[request->header_count].value, at, size);
}

static int on_header_complete(llhttp_t *parser)
{
    struct request *request = request_of(parser);
    if (request->head_complete)
        return 0;
    if (request->header_count == HTTP_HEADERS_MAX)
        return -1;
    request->headers[++request->header_count] = (struct header){0};
    return 0;
}

static int on_head_complete(llhttp_t *parser)
{
    request_of(parser)->head_complete = true;
    // We upgrade to nothing, so a body that follows `Upgrade: h2c` is still a body.
    parser->upgrade = 0;
    return 0;
}

static int on_body(llhttp_t *parser, const char *at, size_t size)
{
    buffer_append(&request_of(parser)->body, at, size);
    return 0;
}

static int on_complete(llhttp_t *parser)
{
    request_of(parser)->keep_alive = llhttp_should_keep_alive(parser);
    return HPE_PAUSED;
}

static const llhttp_settings_t callbacks = {
    .on_url = on_target,
    .on_header_field = on_name,
    .on_header_value = on_value,
    .on_header_value_complete = on_header_complete,
    .on_headers_complete = on_head_complete,
    .on_body = on_body,
    .on_message_complete = on_complete,
};

void request_begin(struct connection *connection)
{
    struct request *request = &connection->request;
    llhttp_init(&request->parser, HTTP_REQUEST, &callbacks);
    request->head.size = request->raw_body_size = 0;
    request->body_max = HTTP_BODY_MAX;
    request->target = (struct span){0};
    request->header_count = 0;
    request->headers[0] = (struct header){0};
    request->head_complete = request->head_only = request->keep_alive = false;
    connection->exchange.peer = connection->peer;
    connection->exchange.notes = (struct exchange_notes){.route = "(none)"};
    traffic_begin(connection->server->traffic, &connection->visit);
}

void request_free(struct connection *connection)
{
    buffer_free(&connection->request.body);
    buffer_free(&connection->request.head);
    connection->request.header_count = 0;
}

void request_end(struct connection *connection)
{
    if (connection->request.head.capacity > ORDINARY_BUFFERS / 2)
        request_free(connection);
    else
        buffer_free(&connection->request.body);
}

static void terminate_headers(struct request *request)
{
    char *head = request->head.data;
    for (int i = 0; i < request->header_count; i++) {
        struct header *header = &request->headers[i];
        head[header->name.end] = '\0';
        for (char *letter = head + header->name.start; *letter; letter++)
            *letter = (char)tolower((unsigned char)*letter);
        if (header->value.end == 0)
            header->value = (struct span){header->name.end, header->name.end};
        head[header->value.end] = '\0';
        text_trim(head + header->value.start);
    }
}

static void split_target(struct request *request, struct exchange *exchange)
{
    request->head.data[request->target.end] = '\0';
    char *target = request->head.data + request->target.start;
    char *authority = target[0] == '/' ? NULL : strstr(target, "://");
    if (authority)
        target = authority + 3 + strcspn(authority + 3, "/?");
    exchange->path = target;
    exchange->query = target + strcspn(target, "?");
    if (*exchange->query)
        *exchange->query++ = '\0';
}

static bool is_repeated(const struct request *request, const char *name)
{
    int count = 0;
    for (int i = 0; i < request->header_count; i++)
        count += text_equal(request->head.data + request->headers[i].name.start, name);
    return count > 1;
}

static bool refuse_large_body(size_t most, struct error *error)
{
    return error_set(error, ERROR_BODY_TOO_LARGE, "This request's body may be up to %zu KB.",
                     most / 1024);
}

static bool make_room_for_body(struct connection *connection, uint64_t size, struct error *error)
{
    struct http_server *server = connection->server;
    if (size <= connection->request.body_max)
        return true;
    size_t most = server->application.body_max(&connection->exchange);
    if (size > most)
        return refuse_large_body(most, error);
    connection->request.body_max = most;
    return true;
}

static bool accept_head(struct connection *connection, struct error *error)
{
    struct request *request = &connection->request;
    struct exchange *exchange = &connection->exchange;
    const llhttp_t *parser = &request->parser;
    terminate_headers(request);
    split_target(request, exchange);
    request->head_only = parser->method == HTTP_HEAD;
    connection->visit.method = llhttp_method_name(parser->method);
    exchange->method = request->head_only ? "GET" : connection->visit.method;
    proxies_find_caller(connection);

    if (parser->http_major != 1)
        return error_set(error, ERROR_BAD_REQUEST, "This server speaks HTTP/1.0 and HTTP/1.1.");
    if (parser->http_minor > 0 && !http_header(exchange, "host"))
        return error_set(error, ERROR_BAD_REQUEST, "The request has no Host header.");
    if (is_repeated(request, "host") || is_repeated(request, "authorization"))
        return error_set(error, ERROR_BAD_REQUEST, "Host and Authorization may each stand once.");
    const char *coding = http_header(exchange, "transfer-encoding");
    if (coding && (strcasecmp(coding, "chunked") != 0 || is_repeated(request, "transfer-encoding")))
        return error_set(error, ERROR_BAD_REQUEST, "The only Transfer-Encoding is chunked.");
    if (!make_room_for_body(connection, parser->content_length, error))
        return false;
    const char *expectation = http_header(exchange, "expect");
    if (expectation && strcasecmp(expectation, "100-continue") != 0)
        return error_set(error, ERROR_EXPECTATION_FAILED, "The only Expect is 100-continue.");
    if (expectation && parser->http_minor > 0)
        connection_write(connection, text_bytes("HTTP/1.1 100 Continue\r\n\r\n"),
                         (struct bytes){0});
    connection->phase = PHASE_BODY;
    return true;
}

static bool check_parsed(struct request *request, llhttp_errno_t status, struct error *error)
{
    if (status == HPE_OK || status == HPE_PAUSED)
        return true;
    if (status == HPE_CB_HEADER_VALUE_COMPLETE)
        return error_set(error, ERROR_HEADERS_TOO_LARGE, "A request may have up to %d headers.",
                         HTTP_HEADERS_MAX);
    return error_set(error, ERROR_BAD_REQUEST, "This is not valid HTTP: %s.",
                     llhttp_get_error_reason(&request->parser));
}

static void consume(struct bytes *input, size_t size)
{
    *input = (struct bytes){input->data + size, input->size - size};
}

// Line by line, because llhttp would accept a folded line, or one that ends without its CR.
static bool feed_line(struct connection *connection, struct bytes *input, struct error *error)
{
    struct request *request = &connection->request;
    const char *newline = memchr(input->data, '\n', input->size);
    size_t size = newline ? (size_t)(newline - input->data) + 1 : input->size;
    size_t start = request->head.size;
    if (start + size > HTTP_HEAD_MAX)
        return error_set(error, ERROR_HEADERS_TOO_LARGE,
                         "A request's line and headers may be up to %d KB.", HTTP_HEAD_MAX / 1024);
    buffer_append(&request->head, input->data, size);
    consume(input, size);

    const char *head = request->head.data;
    if (start > 0 && head[start - 1] == '\n' && (head[start] == ' ' || head[start] == '\t'))
        return error_set(error, ERROR_BAD_REQUEST, "A header may not be folded over lines.");
    if (newline && (start + size < 2 || head[start + size - 2] != '\r'))
        return error_set(error, ERROR_BAD_REQUEST, "Each line of a request must end with CRLF.");
    return check_parsed(request, llhttp_execute(&request->parser, head + start, size), error) &&
           (!request->head_complete || accept_head(connection, error));
}

static bool feed_body(struct connection *connection, struct bytes *input, struct error *error)
{
    struct request *request = &connection->request;
    llhttp_errno_t status = llhttp_execute(&request->parser, input->data, input->size);
    size_t used = status == HPE_PAUSED
                      ? (size_t)(llhttp_get_error_pos(&request->parser) - input->data)
                      : input->size;
    consume(input, used);
    request->raw_body_size += used;
    if (!make_room_for_body(connection, request->body.size, error))
        return false;
    if (request->raw_body_size > RAW_BODY_FACTOR * request->body_max)
        return refuse_large_body(request->body_max, error);
    return check_parsed(request, status, error);
}

enum request_progress request_feed(struct connection *connection, struct bytes *input,
                                   struct error *error)
{
    struct request *request = &connection->request;
    while (input->size > 0) {
        if (!(request->head_complete ? feed_body(connection, input, error)
                                     : feed_line(connection, input, error)))
            return REQUEST_REFUSED;
        if (llhttp_get_errno(&request->parser) == HPE_PAUSED) {
            connection->exchange.body = buffer_bytes(&request->body);
            return REQUEST_COMPLETE;
        }
    }
    return REQUEST_PARTIAL;
}
