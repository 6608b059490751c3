// A board, compiled into what play asks of it, so that no step searches for an element.
#pragma once

#include "common/map_spec.h"

enum {
    ROBOTS_MAX = 4,
    SPAWNS_MAX = 64
};

// What a node is to a robot.
struct spot {
    bool walled;
    bool is_end;
    int spawn;        // its index among the level's spawns, or NOWHERE
    int steps_to_end; // or NOWHERE
};

struct level {
    const struct board *board;
    struct spot *spots; // by node
    int start_count;
    int starts[ROBOTS_MAX];
    int spawn_count;
    int spawns[SPAWNS_MAX];
};

extern const struct map_spec maze_maps;

// Adds whatever makes the board unplayable to `problems`. Always free the level.
void maze_compile_level(struct level *level, const struct board *board, struct problems *problems);
void maze_free_level(struct level *level);

// Whether a robot could stand there.
static inline bool level_is_open(const struct level *level, int node)
{
    return !level->board->nodes[node].on_rim && !level->spots[node].walled;
}
