#include "games/maze/tests/table.h"

#include "common/base/memory.h"
#include "common/board/tiling.h"
#include "common/maps.h"

struct fixture table;

int corner_of(const struct board *board, int x, int y)
{
    return board_node_at(board, (struct point){x - 0.5, y - 0.5});
}

static void draw_node(struct board *board, int x, int y, char symbol)
{
    static const char symbols[] = "SE$#-|";
    static const char *const types[] = {"start", "end", "treasureSpawn", "wall", "wall", "wall"};
    const char *found = strchr(symbols, symbol);
    if (!found)
        return;
    struct board_place place = {PLACE_NODE, corner_of(board, x, y)};
    if (symbol == '-' || symbol == '|') {
        int other_end = corner_of(board, x + (symbol == '-'), y + (symbol == '|'));
        place = (struct board_place){PLACE_BORDER,
                                     board_border_between_nodes(board, place.index, other_end)};
    }
    elements_add(board_elements(board, place), types[found - symbols]);
}

struct board *draw_board(const char *const *rows)
{
    int width = (int)strlen(rows[0]);
    int height = 0;
    while (rows[height])
        height++;
    struct tiling *squares = tiling_named("square");
    struct board *board = tiling_cut_repeats(squares, width + 1, height + 1, BOARD_CELLS_MAX, NULL);
    free(squares);
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++)
            draw_node(board, x + 1, y + 1, rows[y][x]);
    }
    return board;
}

void start_game(int seat_count, const char *const *rows)
{
    struct map_document map = {.board = draw_board(rows)};
    struct buffer definition = {0};
    struct seed seed = seed_from_text("maze");
    rules_free(&table.rules);
    ck_assert(maps_check(&maze_ruleset, &map));
    ck_assert(rules_define_on_map(&maze_ruleset, NULL, &map, seat_count, &definition, NULL));
    ck_assert(rules_load(&table.rules, &maze_ruleset, buffer_bytes(&definition), NULL));
    table.setup = table.rules.setup;
    maze_ruleset.start(table.setup, &seed, &table.state);
    buffer_free(&definition);
    map_document_free(&map);
}

int node_at(int x, int y)
{
    return corner_of(table.setup->board, x, y);
}

void put_treasure(const int *nodes)
{
    for (table.state.treasure = 0; *nodes != NOWHERE; nodes++)
        table.state.treasure |= maze_spawn_at(&table.setup->level, *nodes);
    ck_assert(maze_ruleset.check_invariants(table.setup, &table.state, NULL));
}

bool try_action(struct action action)
{
    table.events.size = 0;
    struct effects effects = {.events = &table.events};
    return maze_ruleset.apply(table.setup, &table.state, table.state.turn, &action, &effects,
                              &table.error);
}

static struct action action_of(char letter)
{
    if (letter == '.')
        return (struct action){.kind = ACTION_END_TURN};
    struct board_place here = {PLACE_NODE, table.state.robots[table.state.turn].node};
    struct point to = board_position(table.setup->board, here);
    to.x += (letter == 'E') - (letter == 'W');
    to.y += (letter == 'S') - (letter == 'N');
    return (struct action){ACTION_STEP, board_node_at(table.setup->board, to)};
}

void play(const char *moves)
{
    for (; *moves; moves++) {
        ck_assert_msg(try_action(action_of(*moves)), "At %s: %s", moves, table.error.detail);
        ck_assert(maze_ruleset.check_invariants(table.setup, &table.state, NULL));
    }
}

const char *refusal_of(char direction)
{
    ck_assert_msg(!try_action(action_of(direction)), "The step %c was allowed.", direction);
    return table.error.code;
}

void resign(int seat)
{
    maze_ruleset.resign(table.setup, &table.state, seat, &(struct effects){0});
}

struct result game_result(void)
{
    struct result result;
    ck_assert_uint_eq(maze_ruleset.seats_to_move(table.setup, &table.state), 0);
    maze_ruleset.result(table.setup, &table.state, &result);
    return result;
}

static struct json_writer begin_text(void)
{
    table.text.size = 0;
    return (struct json_writer){.out = &table.text};
}

const char *state_for(int viewer)
{
    struct json_writer json = begin_text();
    maze_ruleset.write_state(table.setup, &table.state, viewer, &json);
    return buffer_text(&table.text);
}

const char *events_for(int viewer)
{
    struct json_writer json = begin_text();
    referee_write_events(REFEREE(table.rules), buffer_bytes(&table.events), viewer, &json);
    return buffer_text(&table.text);
}

const char *setup_for(int viewer)
{
    struct json_writer json = begin_text();
    maze_ruleset.write_setup(table.setup, viewer, &json);
    return buffer_text(&table.text);
}
