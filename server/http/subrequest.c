// A request that the server makes of itself. It has a connection of its own, with no socket.
#include "server/http/connection.h"
#include "server/runtime/text.h"

struct subrequest {
    struct connection connection;
    struct task task;
    enum subrequest_sender sender;
    subreply_handler *done;
    void *context;
    char target[];
};

static void begin(struct task *task)
{
    struct connection *connection = &CONTAINER_OF(task, struct subrequest, task)->connection;
    const struct http_application *application = &connection->server->application;
    application->handle(application->context, &connection->exchange);
}

void http_subrequest(struct exchange *parent, const char *target, enum subrequest_sender sender,
                     subreply_handler *done, void *context)
{
    size_t size = strlen(target) + 1;
    struct subrequest *subrequest = memory_zeroed(sizeof *subrequest + size);
    subrequest->sender = sender;
    subrequest->done = done;
    subrequest->context = context;
    char *path = memcpy(subrequest->target, target, size);
    char *query = path + strcspn(path, "?");
    if (*query)
        *query++ = '\0';

    struct connection *connection = &subrequest->connection;
    connection->parent = connection_of(parent);
    connection->server = connection->parent->server;
    connection->exchange =
        (struct exchange){.method = "GET", .path = path, .query = query, .peer = parent->peer};
    subrequest->task.done = begin;
    runtime_defer(connection->server->runtime, &subrequest->task);
}

// Only who is calling. The rest, such as If-None-Match, is about the parent's own reply.
const char *subrequest_header(const struct connection *connection, const char *name)
{
    bool is_inherited =
        CONTAINER_OF(connection, struct subrequest, connection)->sender == AS_CALLER &&
        (text_equal(name, "cookie") || text_equal(name, "authorization"));
    return is_inherited ? http_header(&connection->parent->exchange, name) : NULL;
}

void subrequest_add_header(struct connection *connection, const char *name, const char *value)
{
    if (text_equal(name, "Set-Cookie"))
        http_add_header(&connection->parent->exchange, name, value);
}

void subrequest_finish(struct connection *connection, int status, struct bytes body)
{
    struct subrequest *subrequest = CONTAINER_OF(connection, struct subrequest, connection);
    subrequest->done(subrequest->context, status, body);
    free(subrequest);
}
