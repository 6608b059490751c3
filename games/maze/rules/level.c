#include "games/maze/rules/level.h"

#include "common/base/memory.h"

static const struct element_spec elements[] = {
    {.type = "wall",
     .title = "Wall",
     .description = "Closes a node, or both ends of a border.",
     .places = ON_BORDERS | ON_NODES,
     .layer = "floor",
     .colour = "#4d7d57",
     .picture = "M3 6h18v12H3ZM3 12h18M9 6v6M15 12v6"},
    {.type = "start",
     .title = "Start",
     .description = "Where a robot begins: one for each player, up to four.",
     .places = ON_NODES,
     .layer = "floor",
     .colour = "#2a6cc0",
     .picture = "M8 5v14l11-7Z"},
    {.type = "end",
     .title = "End",
     .description = "What the robots race to.",
     .places = ON_NODES,
     .layer = "floor",
     .colour = "#c43c2e",
     .picture = "M7 21V4h12l-3 4 3 4H7"},
    {.type = "treasureSpawn",
     .title = "Treasure spot",
     .description = "Half of these get treasure. Players are not shown them.",
     .places = ON_NODES,
     .layer = "floor",
     .hidden = true,
     .colour = "#ebb52a",
     .picture = "M7 5h10l4 5-9 10-9-10ZM3 10h18"},
    {0},
};

static struct problem_site site_of(const struct level *level, int node)
{
    return problem_site_on(level->board, (struct board_place){PLACE_NODE, node});
}

static bool is_walled(const struct board *board, const struct board_node *node)
{
    for (int i = 0; i < node->border_count; i++) {
        if (elements_find(&board->borders[node->borders[i]].elements, "wall"))
            return true;
    }
    return elements_find(&node->elements, "wall") != NULL;
}

// Whether the node has that element, where a robot can use it.
static bool holds(const struct level *level, int node, const char *type, const char *what,
                  struct problems *problems)
{
    if (!elements_find(&level->board->nodes[node].elements, type))
        return false;
    return level_is_open(level, node) ||
           problems_error(problems, site_of(level, node),
                          "This %s is %s, where no robot can stand.", what,
                          level->spots[node].walled ? "in a wall" : "on the rim");
}

static void compile_node(struct level *level, int node, struct problems *problems)
{
    struct spot *spot = &level->spots[node];
    spot->walled = is_walled(level->board, &level->board->nodes[node]);
    spot->is_end = holds(level, node, "end", "end", problems);
    spot->spawn = spot->steps_to_end = NOWHERE;
    if (holds(level, node, "start", "start", problems)) {
        if (level->start_count < ROBOTS_MAX)
            level->starts[level->start_count++] = node;
        else
            problems_add(problems, SEVERITY_ERROR, site_of(level, node),
                         "A maze has at most %d starts.", ROBOTS_MAX);
    }
    if (holds(level, node, "treasureSpawn", "treasure spot", problems)) {
        if (level->spawn_count < SPAWNS_MAX)
            level->spawns[spot->spawn = level->spawn_count++] = node;
        else
            problems_add(problems, SEVERITY_ERROR, site_of(level, node),
                         "A maze has at most %d treasure spots.", SPAWNS_MAX);
    }
}

// Spreads out from every end at once. False if there is none.
static bool measure_steps_to_end(struct level *level)
{
    const struct board *board = level->board;
    int *queue = memory_zeroed((size_t)board->node_count * sizeof *queue);
    int count = 0;
    for (int node = 0; node < board->node_count; node++) {
        if (level->spots[node].is_end) {
            level->spots[node].steps_to_end = 0;
            queue[count++] = node;
        }
    }
    for (int done = 0; done < count; done++) {
        const struct board_node *from = &board->nodes[queue[done]];
        for (int i = 0; i < from->border_count; i++) {
            int to = from->neighbours[i];
            if (!level_is_open(level, to) || level->spots[to].steps_to_end != NOWHERE)
                continue;
            level->spots[to].steps_to_end = level->spots[queue[done]].steps_to_end + 1;
            queue[count++] = to;
        }
    }
    free(queue);
    return count > 0;
}

static void check_ways(const struct level *level, struct problems *problems)
{
    for (int i = 0; i < level->start_count; i++) {
        if (level->spots[level->starts[i]].steps_to_end == NOWHERE)
            problems_add(problems, SEVERITY_ERROR, site_of(level, level->starts[i]),
                         "No way leads from this start to an end.");
    }
    for (int i = 0; i < level->spawn_count; i++) {
        if (level->spots[level->spawns[i]].steps_to_end == NOWHERE)
            problems_warn(problems, site_of(level, level->spawns[i]),
                          "This treasure spot is walled in.");
    }
}

void maze_compile_level(struct level *level, const struct board *board, struct problems *problems)
{
    *level = (struct level){.board = board};
    level->spots = memory_zeroed((size_t)board->node_count * sizeof *level->spots);
    for (int node = 0; node < board->node_count; node++)
        compile_node(level, node, problems);
    if (level->start_count == 0)
        problems_add(problems, SEVERITY_ERROR, NO_SITE, "A maze needs a start for each player.");
    if (measure_steps_to_end(level))
        check_ways(level, problems);
    else
        problems_add(problems, SEVERITY_ERROR, NO_SITE, "A maze needs an end.");
}

void maze_free_level(struct level *level)
{
    free(level->spots);
}

static void check_map(const struct map_document *map, struct problems *problems)
{
    struct level level;
    maze_compile_level(&level, map->board, problems);
    maze_free_level(&level);
}

const struct map_spec maze_maps = {
    .kind = MAP_BOARD,
    .tilings = (const char *const[]){"square", "triangle", NULL},
    .cells_max = 2048,
    .elements = elements,
    .blank_tiling = "square",
    .blank_size = 10,
    .check = check_map,
};
