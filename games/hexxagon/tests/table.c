#include "games/hexxagon/tests/table.h"

#include <stdio.h>

#include "common/base/json_reader.h"
#include "common/base/memory.h"
#include "common/board/hex.h"
#include "games/hexxagon/rules/hexxagon.h"
#include "games/hexxagon/rules/maps.h"
#include "games/hexxagon/rules/notation.h"

struct fixture table;

static char *swap_quotes(char *text, char from, char to)
{
    for (char *at = text; (at = strchr(at, from));)
        *at = to;
    return text;
}

static cJSON *parse(const char *text)
{
    char *copy = swap_quotes(memory_copy_text(text), '\'', '"');
    cJSON *tree = json_parse(copy, strlen(copy), NULL);
    free(copy);
    ck_assert_ptr_nonnull(tree);
    return tree;
}

static bool begin(const char *options, const struct map_document *map, int seat_count)
{
    struct buffer definition = {0};
    cJSON *tree = parse(options);
    rules_free(&table.rules);
    bool made =
        rules_define_on_map(&hexxagon_ruleset, tree, map, seat_count, &definition, &table.error) &&
        rules_load(&table.rules, &hexxagon_ruleset, buffer_bytes(&definition), &table.error);
    if (made)
        hexxagon_ruleset.start(table.rules.setup, &(struct seed){0}, &table.state);
    cJSON_Delete(tree);
    buffer_free(&definition);
    return made;
}

bool try_start(int seat_count, const char *options)
{
    return begin(options, NULL, seat_count);
}

void start(int seat_count, const char *options)
{
    ck_assert_msg(try_start(seat_count, options), "%s", table.error.detail);
}

void start_fen(const char *fen)
{
    char options[200];
    snprintf(options, sizeof options, "{'map':'ataxx','fen':'%s'}", fen);
    start(2, options);
}

bool try_start_on(struct board *board, int seat_count)
{
    bool made = begin("{'map':'mine'}", &(struct map_document){.board = board}, seat_count);
    board_free(board);
    return made;
}

void start_on(struct board *board, int seat_count)
{
    ck_assert_msg(try_start_on(board, seat_count), "%s", table.error.detail);
}

struct board *row_of(const char *cells)
{
    int count = (int)strlen(cells);
    struct hex *hexes = memory_zeroed((size_t)count * sizeof *hexes);
    for (int i = 0; i < count; i++)
        hexes[i].q = i;
    struct board *board = hex_make_board("Row", hexes, count, HEX_POINTY);
    free(hexes);
    for (int i = 0; i < count; i++) {
        if (cells[i] == '-')
            elements_add(&board->cells[i].elements, ELEMENT_HOLE);
        else if (cells[i] != '.')
            hexx_add_piece(&board->cells[i], ELEMENT_PIECE, cells[i] - '0');
    }
    return board;
}

static bool apply(const union action_space *action)
{
    table.events.size = 0;
    return hexxagon_ruleset.apply(table.rules.setup, &table.state, table.state.turn, action,
                                  &(struct effects){.events = &table.events}, &table.error) &&
           hexxagon_ruleset.check_invariants(table.rules.setup, &table.state, &table.error);
}

const char *attempt(const char *action)
{
    union action_space parsed;
    cJSON *tree = parse(action);
    bool played =
        referee_parse_action(REFEREE(table.rules), tree, &parsed, &table.error) && apply(&parsed);
    cJSON_Delete(tree);
    return played ? "" : table.error.code;
}

static void play(const char *action)
{
    ck_assert_msg(!*attempt(action), "%s: %s", action, table.error.detail);
}

void clone_to(const char *to)
{
    char action[100];
    snprintf(action, sizeof action, "{'action':'clone','to':'%s'}", to);
    play(action);
}

void jump(const char *from, const char *to)
{
    char action[100];
    snprintf(action, sizeof action, "{'action':'jump','from':'%s','to':'%s'}", from, to);
    play(action);
}

void pass(void)
{
    play("{'action':'pass'}");
}

void resign(int seat)
{
    table.events.size = 0;
    hexxagon_ruleset.resign(table.rules.setup, &table.state, seat,
                            &(struct effects){.events = &table.events});
}

void play_bot(enum bot_level level, int64_t nodes, struct quick_rng *rng)
{
    union action_space action;
    bot_choose(level, &(struct bot_budget){.nodes = nodes}, REFEREE(table.rules), &table.state,
               table.state.turn, rng, &action);
    if (!apply(&action))
        ck_abort_msg("%s", table.error.detail);
}

const char *fen_now(void)
{
    table.text.size = 0;
    hexx_fen_write(table.rules.setup, &table.state, &table.text);
    return buffer_text(&table.text);
}

const char *events_now(void)
{
    table.text.size = 0;
    referee_write_events(REFEREE(table.rules), buffer_bytes(&table.events), VIEWER_SPECTATOR,
                         &(struct json_writer){.out = &table.text});
    return swap_quotes(buffer_text(&table.text), '"', '\'');
}

const char *result_now(void)
{
    const struct hexx_setup *setup = table.rules.setup;
    struct result result;
    if (hexxagon_ruleset.seats_to_move(setup, &table.state))
        return "";
    hexxagon_ruleset.result(setup, &table.state, &result);
    table.text.size = 0;
    buffer_printf(&table.text, "%s:", result.reason);
    for (int seat = 0; seat < setup->seat_count; seat++) {
        if (seat_in(result.winners, seat))
            buffer_printf(&table.text, " %d", seat);
    }
    buffer_append_text(&table.text, " with");
    for (int seat = 0; seat < setup->seat_count; seat++)
        buffer_printf(&table.text, " %d", result.scores[seat]);
    return buffer_text(&table.text);
}
