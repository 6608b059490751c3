// Keeps connections and their buffers within bounds. When room runs out, it is taken from whoever
// has kept the server waiting longest, so that slow peers cannot shut ordinary ones out.
#pragma once

#include "server/http/http.h"

enum {
    ORDINARY_BUFFERS = 4 * 1024 // what a connection may hold without being counted
};

// Each list has the oldest first.
struct crowd {
    struct list waiting; // on their peer, to send or to read
    struct list holding; // more than ordinary buffers
    struct list turned_away;
    int64_t admitted;
    int64_t admitted_max;
    int64_t turned_away_count;
    int64_t turned_away_max;
    size_t held;
    size_t held_max;
};

struct place {
    enum {
        STANDING_NONE,
        STANDING_ADMITTED,
        STANDING_TURNED_AWAY
    } standing;
    struct list waiting;
    struct list holding;
    int64_t waiting_since;
    size_t held;
};

struct connection;

void crowd_init(struct crowd *crowd, const struct settings *settings);
// False if there is no room, and the connection must be refused.
bool crowd_admit(struct connection *connection);
void crowd_set_waiting(struct connection *connection, bool is_waiting);
// After its buffers have changed. It may shed any connection, this one too.
void crowd_weigh(struct connection *connection);
void crowd_leave(struct connection *connection);
