#include <sys/resource.h>

#include "server/http/connection.h"
#include "server/runtime/log.h"

// Or a crowd of ordinary peers would only push each other out.
#define GRACE (2 * SECOND)

enum {
    // For the database, backups, webhooks, and connections that are being turned away.
    SPARE_DESCRIPTORS = 512,
    TURNED_AWAY_SHARE = 4
};

void crowd_init(struct crowd *crowd, const struct settings *settings)
{
    struct rlimit files = {.rlim_cur = INT32_MAX};
    getrlimit(RLIMIT_NOFILE, &files);
    int64_t descriptors = files.rlim_cur < INT32_MAX ? (int64_t)files.rlim_cur : INT32_MAX;
    int64_t spare = descriptors / 2 < SPARE_DESCRIPTORS ? descriptors / 2 : SPARE_DESCRIPTORS;
    int64_t wanted = settings->limits_connections;
    *crowd = (struct crowd){
        .admitted_max = descriptors - spare < wanted ? descriptors - spare : wanted,
        .turned_away_max = spare / TURNED_AWAY_SHARE,
        .held_max = (size_t)settings->limits_buffer_megabytes << 20,
    };
    list_init(&crowd->waiting);
    list_init(&crowd->holding);
    list_init(&crowd->turned_away);
    if (crowd->admitted_max < wanted / 2)
        log_line("This process may open %lld files (ulimit -n), so it takes only %lld connections.",
                 (long long)descriptors, (long long)crowd->admitted_max);
}

static struct connection *longest_waiting(struct http_server *server)
{
    if (list_is_empty(&server->crowd.waiting))
        return NULL;
    struct connection *first =
        CONTAINER_OF(server->crowd.waiting.next, struct connection, place.waiting);
    return runtime_uptime(server->runtime) - first->place.waiting_since >= GRACE ? first : NULL;
}

bool crowd_admit(struct connection *connection)
{
    struct crowd *crowd = &connection->server->crowd;
    struct connection *slowest = longest_waiting(connection->server);
    if (crowd->admitted == crowd->admitted_max && slowest)
        connection_close(slowest);
    if (crowd->admitted < crowd->admitted_max) {
        connection->place.standing = STANDING_ADMITTED;
        list_init(&connection->place.waiting);
        crowd->admitted++;
        return true;
    }
    if (crowd->turned_away_count == crowd->turned_away_max)
        connection_close(CONTAINER_OF(crowd->turned_away.next, struct connection, place.waiting));
    connection->place.standing = STANDING_TURNED_AWAY;
    crowd->turned_away_count++;
    list_append(&crowd->turned_away, &connection->place.waiting);
    return false;
}

void crowd_set_waiting(struct connection *connection, bool is_waiting)
{
    struct place *place = &connection->place;
    if (place->standing != STANDING_ADMITTED)
        return;
    list_remove(&place->waiting);
    if (!is_waiting)
        return;
    place->waiting_since = runtime_uptime(connection->server->runtime);
    list_append(&connection->server->crowd.waiting, &place->waiting);
}

static void set_held(struct crowd *crowd, struct place *place, size_t held)
{
    if (held > 0 && place->held == 0)
        list_append(&crowd->holding, &place->holding);
    else if (held == 0 && place->held > 0)
        list_remove(&place->holding);
    crowd->held = crowd->held - place->held + held;
    place->held = held;
}

void crowd_weigh(struct connection *connection)
{
    struct crowd *crowd = &connection->server->crowd;
    size_t held = connection->request.head.capacity + connection->request.body.capacity +
                  connection->unparsed.capacity + connection->unsent;
    if (connection->place.standing == STANDING_ADMITTED)
        set_held(crowd, &connection->place, held > ORDINARY_BUFFERS ? held : 0);
    while (crowd->held > crowd->held_max) {
        struct connection *first =
            CONTAINER_OF(crowd->holding.next, struct connection, place.holding);
        set_held(crowd, &first->place, 0);
        connection_shed(first);
    }
}

void crowd_leave(struct connection *connection)
{
    struct crowd *crowd = &connection->server->crowd;
    struct place *place = &connection->place;
    crowd->admitted -= place->standing == STANDING_ADMITTED;
    crowd->turned_away_count -= place->standing == STANDING_TURNED_AWAY;
    if (place->standing != STANDING_NONE)
        list_remove(&place->waiting);
    place->standing = STANDING_NONE;
    set_held(crowd, place, 0);
}
