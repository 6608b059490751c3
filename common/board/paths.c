#include "common/board/paths.h"

#include "common/board/arrays.h"

struct neighbours {
    const int *places;
    int count;
};

struct arrival {
    int cost; // the least that a whole way through the place could have
    int place;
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

struct visit {
    bool reached;
    bool done;
    int cost;
    int previous; // the start is its own
};

static int trace_back(const struct visit *visits, int to, int *path)
{
    int length = 1;
    for (int at = to; visits[at].previous != at; at = visits[at].previous)
        length++;
    for (int i = length - 1, at = to; i >= 0; i--, at = visits[at].previous)
        path[i] = at;
    return length;
}

// A*, which with no `least_cost` is Dijkstra's search.
struct board_route board_cheapest_path(const struct board *board, struct path_search *search,
                                       int from, int to, int *path)
{
    struct visit *visits = ARRAY_ZEROED(struct visit, board_count(board, search->kind));
    struct arrivals waiting = {0};
    visits[from] = (struct visit){.reached = true, .previous = from};
    arrivals_add(&waiting, (struct arrival){0, from});

    while (waiting.count > 0 && !visits[to].done && search->places_left > 0) {
        int here = arrivals_take(&waiting).place;
        if (visits[here].done)
            continue;
        visits[here].done = true;
        search->places_left--;
        struct neighbours near = neighbours_of(board, search->kind, here);
        for (int i = 0; i < near.count; i++) {
            int next = near.places[i];
            int step = visits[next].done ? UNREACHABLE : search->cost(search->context, here, next);
            int cost = visits[here].cost + step;
            if (step == UNREACHABLE || (visits[next].reached && visits[next].cost <= cost))
                continue;
            int rest = search->least_cost ? search->least_cost(search->context, next, to) : 0;
            if (cost + rest > search->cost_max)
                continue;
            visits[next] = (struct visit){.reached = true, .cost = cost, .previous = here};
            arrivals_add(&waiting, (struct arrival){cost + rest, next});
        }
    }
    struct board_route route = {UNREACHABLE, 0};
    if (visits[to].done)
        route = (struct board_route){visits[to].cost, trace_back(visits, to, path)};
    free(waiting.items);
    free(visits);
    return route;
}
