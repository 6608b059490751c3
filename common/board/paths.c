#include "common/board/paths.h"

#include <limits.h>

#include "common/board/arrays.h"

struct neighbours {
    const int *places;
    int count;
};

struct arrival {
    int cost;
    int place;
    int from;
};

// A binary heap, cheapest first.
struct arrivals {
    struct arrival *items;
    int count;
};

static struct neighbours neighbours_of(const struct board *board, enum place_kind kind, int place)
{
    if (kind == PLACE_CELL)
        return (struct neighbours){board->cells[place].neighbours,
                                   board->cells[place].neighbour_count};
    return (struct neighbours){board->nodes[place].neighbours, board->nodes[place].border_count};
}

void board_distances(const struct board *board, enum place_kind kind, int from, int *distances)
{
    int count = board_count(board, kind);
    int *queue = ARRAY_ZEROED(int, count);
    for (int i = 0; i < count; i++)
        distances[i] = UNREACHABLE;
    distances[from] = 0;
    queue[0] = from;
    for (int head = 0, tail = 1; head < tail; head++) {
        struct neighbours near = neighbours_of(board, kind, queue[head]);
        for (int i = 0; i < near.count; i++) {
            if (distances[near.places[i]] != UNREACHABLE)
                continue;
            distances[near.places[i]] = distances[queue[head]] + 1;
            queue[tail++] = near.places[i];
        }
    }
    free(queue);
}

int board_distance(const struct board *board, enum place_kind kind, int from, int to)
{
    int *distances = ARRAY_ZEROED(int, board_count(board, kind));
    board_distances(board, kind, from, distances);
    int distance = distances[to];
    free(distances);
    return distance;
}

int board_ring(const struct board *board, enum place_kind kind, int from, int radius, int *ring)
{
    int count = 0;
    board_distances(board, kind, from, ring);
    for (int i = 0; radius >= 0 && i < board_count(board, kind); i++) {
        if (ring[i] == radius)
            ring[count++] = i;
    }
    return count;
}

static void arrivals_add(struct arrivals *heap, struct arrival arrival)
{
    int at = heap->count;
    ARRAY_PUSH(heap->items, heap->count, arrival);
    for (; at > 0 && heap->items[(at - 1) / 2].cost > arrival.cost; at = (at - 1) / 2)
        heap->items[at] = heap->items[(at - 1) / 2];
    heap->items[at] = arrival;
}

static struct arrival arrivals_take(struct arrivals *heap)
{
    struct arrival cheapest = heap->items[0];
    struct arrival last = heap->items[--heap->count];
    int at = 0;
    for (int child = 1; child < heap->count; at = child, child = 2 * at + 1) {
        if (child + 1 < heap->count && heap->items[child + 1].cost < heap->items[child].cost)
            child++;
        if (heap->items[child].cost >= last.cost)
            break;
        heap->items[at] = heap->items[child];
    }
    heap->items[at] = last;
    return cheapest;
}

// `previous` leads back to a place that is its own previous.
static int trace_back(const int *previous, int to, int *path)
{
    int length = 1;
    for (int at = to; previous[at] != at; at = previous[at])
        length++;
    for (int i = length - 1, at = to; i >= 0; i--, at = previous[at])
        path[i] = at;
    return length;
}

struct board_route board_cheapest_path(const struct board *board, enum place_kind kind, int from,
                                       int to, step_cost *cost, void *context, int *path)
{
    struct board_route route = {UNREACHABLE, 0};
    int *previous = ARRAY_ZEROED(int, board_count(board, kind));
    for (int i = 0; i < board_count(board, kind); i++)
        previous[i] = NOWHERE;
    struct arrivals waiting = {0};
    arrivals_add(&waiting, (struct arrival){0, from, from});

    while (waiting.count > 0) {
        struct arrival here = arrivals_take(&waiting);
        if (previous[here.place] != NOWHERE)
            continue;
        previous[here.place] = here.from;
        if (here.place == to) {
            route = (struct board_route){here.cost, trace_back(previous, to, path)};
            break;
        }
        struct neighbours near = neighbours_of(board, kind, here.place);
        for (int i = 0; i < near.count; i++) {
            int next = near.places[i];
            int step = previous[next] == NOWHERE ? cost(context, here.place, next) : UNREACHABLE;
            if (step >= 0 && step <= INT_MAX - here.cost)
                arrivals_add(&waiting, (struct arrival){here.cost + step, next, here.place});
        }
    }
    free(waiting.items);
    free(previous);
    return route;
}
