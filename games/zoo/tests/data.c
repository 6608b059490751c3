// The built-in maps and cards, and players' own maps.
#include <stdlib.h>

#include "common/board/tiling.h"
#include "common/maps.h"
#include "games/zoo/tests/table.h"

static const char *cells_text(cell_set cells)
{
    table.text.size = 0;
    for (; cells; cells &= cells - 1) {
        struct hex hex = table.setup->map.hexes[cells_first(cells)];
        buffer_printf(&table.text, "(%d,%d)", hex.q, hex.r);
    }
    return buffer_text(&table.text);
}

static const char *cells_giving(int type, int amount)
{
    cell_set cells = 0;
    for (int cell = 0; cell < table.setup->map.cell_count; cell++) {
        struct gain bonus = table.setup->map.bonuses[cell];
        cells |= bonus.type == type && bonus.amount == amount ? cell_bit(cell) : 0;
    }
    return cells_text(cells);
}

TEST(map_7)
{
    start_game(1, "{}");
    const struct zoo_map *map = &table.setup->map;
    ck_assert_int_eq(map->cell_count, 58);
    ck_assert_int_eq(cells_count(map->border), 26);
    ck_assert_str_eq(cells_text(map->rock), "(0,0)(0,1)(1,3)(2,3)(3,0)(4,-2)(4,-1)(4,2)(5,1)");
    ck_assert_str_eq(cells_text(map->water), "(7,-4)(7,-2)(7,1)(8,-4)(8,-3)(8,-2)(8,1)");
    ck_assert_str_eq(cells_text(map->needs_build_2), "(3,2)(3,3)(3,4)");
    ck_assert_str_eq(cells_giving(GAIN_REPUTATION, 1), "(0,2)(1,4)");
    ck_assert_str_eq(cells_giving(GAIN_MONEY, 5), "(7,2)");
    ck_assert_str_eq(cells_giving(GAIN_CARDS, 1), "(3,-1)(4,1)(4,3)");
    ck_assert_str_eq(cells_giving(GAIN_X_TOKENS, 1), "(7,-3)(8,0)");
    ck_assert_str_eq(cells_giving(GAIN_MOVE_CARD, 1), "(7,-1)");
    ck_assert_str_eq(cells_giving(GAIN_KIOSK, 1), "(1,0)(5,-1)(5,2)");
    ck_assert_str_eq(cells_giving(GAIN_SPONSOR, 1), "(3,1)");
    ck_assert_int_eq(cells_count(map->bonus_cells), 13);
}

TEST(map_0)
{
    start_game(1, "{'map':'0'}");
    const struct zoo_map *map = &table.setup->map;
    ck_assert_int_eq(map->cell_count, 58);
    ck_assert_str_eq(cells_text(map->rock), "(0,5)(1,5)(2,-1)(3,-1)(5,1)(5,3)(6,-2)(6,1)(6,2)");
    ck_assert_str_eq(cells_text(map->water),
                     "(0,0)(0,1)(1,-1)(1,4)(2,2)(3,-2)(5,-1)(7,2)(8,0)(8,1)");
    ck_assert_str_eq(cells_text(map->needs_build_2), "(6,-1)(7,-2)");
    ck_assert_str_eq(cells_giving(GAIN_REPUTATION, 2), "(0,4)(7,1)");
    ck_assert_str_eq(cells_giving(GAIN_MONEY, 5), "(7,-3)(8,-1)");
    ck_assert_str_eq(cells_giving(GAIN_MONEY, 10), "(4,0)");
    ck_assert_str_eq(cells_giving(GAIN_CARDS, 1), "(1,0)(2,1)(3,4)");
    ck_assert_str_eq(cells_giving(GAIN_X_TOKENS, 1), "(3,2)(4,-2)(5,2)");
    ck_assert_str_eq(cells_giving(GAIN_MOVE_CARD, 1), "(5,0)");
    ck_assert_int_eq(cells_count(map->bonus_cells), 12);
    build("kiosk", "[0,3]");
    ck_assert_int_eq(zoo_income(table.setup, mine).kiosks, 0);
}

TEST(the_animals_keep_the_mean_cost_and_appeal_of_their_size)
{
    static const double means[][2] = {{0}, {10, 3}, {12, 5}, {16, 6}, {18, 7}, {22, 8}};
    double sums[6][3] = {0};
    int by_class[CLASS_COUNT] = {0};
    start_game(1, "{}");
    ck_assert_int_eq(table.setup->catalogue.count, 80 + 12);
    for (const struct card *card = card_at(table.setup, 0); !card->is_sponsor; card++) {
        sums[card->animal.size][0] += card->animal.cost;
        sums[card->animal.size][1] += card->animal.appeal;
        sums[card->animal.size][2]++;
        by_class[card->class]++;
    }
    for (int size = 1; size <= 5; size++) {
        ck_assert_double_eq_tol(sums[size][0] / sums[size][2], means[size][0], 0.25);
        ck_assert_double_eq_tol(sums[size][1] / sums[size][2], means[size][1], 0.25);
    }
    ck_assert_mem_eq(by_class, ((int[]){16, 16, 16, 16, 16}), sizeof by_class);
}

// A row of four hexes, from (0, 0) down.
static struct map_document own_map(enum hex_top top)
{
    static const struct hex hexes[] = {{0, 0}, {0, 1}, {0, 2}, {0, 3}};
    return (struct map_document){.board = hex_make_board("Strip", hexes, 4, top)};
}

static struct element *paint(const struct map_document *map, int cell, const char *type)
{
    return elements_add(&map->board->cells[cell].elements, type);
}

TEST_EACH(an_own_map_is_played_whichever_way_its_hexes_point, 2)
{
    struct map_document map = own_map(row ? HEX_POINTY : HEX_FLAT);
    paint(&map, 3, "water");
    parameters_set(&paint(&map, 0, "money")->parameters, "amount", "12");
    paint(&map, 1, "reputation");
    ck_assert(maps_check(&zoo_ruleset, &map));
    start_game_on(&map, 2, "{}");
    map_document_free(&map);
    ck_assert_int_eq(cells_count(table.setup->map.water), 1);
    ck_assert_str_eq(cells_giving(GAIN_MONEY, 12), "(0,0)");
    cell_set second = table.setup->map.beside[zoo_map_find(&table.setup->map, (struct hex){0, 0})];
    struct hex next = table.setup->map.hexes[cells_first(second)];
    choose(CARD_BUILD, 2);
    play(PLACE("size2", "[0,0],[%d,%d]"), next.q, next.r);
    ck_assert_int_eq(mine->money, 25 - 4 + 12);
    ck_assert_int_eq(mine->reputation, 2);
}

TEST(an_own_maps_faults_are_marked_on_their_cells)
{
    struct map_document map = own_map(HEX_FLAT);
    paint(&map, 2, "rock");
    paint(&map, 2, "cards");
    ck_assert(!maps_check(&zoo_ruleset, &map));
    ck_assert_int_eq(map.problems.count, 2);
    assert_contains(map.problems.items[0].message, "A bonus cannot lie on rock");
    ck_assert_str_eq(map.problems.items[0].site.id, "0,2");
    assert_contains(map.problems.items[1].message, "cut off");
    ck_assert_int_eq(map.problems.items[1].severity, SEVERITY_WARNING);
    ck_assert_str_eq(map.problems.items[1].site.id, "0,3");
    map_document_free(&map);
}

TEST(an_own_map_needs_somewhere_to_begin)
{
    struct map_document map = own_map(HEX_FLAT);
    for (int cell = 0; cell < 4; cell++)
        paint(&map, cell, cell % 2 ? "water" : "needsBuild2");
    ck_assert(!maps_check(&zoo_ruleset, &map));
    assert_contains(map.problems.items[0].message, "plain land on the border");
    map_document_free(&map);
}

TEST(a_map_of_nothing_but_bonuses_makes_a_deep_stack)
{
    struct tiling *tiling = tiling_named("hex");
    struct map_document map = {.board = tiling_cut_repeats(tiling, 4, 8, CELLS_MAX, NULL)};
    struct quick_rng rng = {1};
    int deepest = 0;
    for (int cell = 0; cell < CELLS_MAX; cell++)
        paint(&map, cell, cell % 3 ? "moveCard" : "freeKiosk");
    ck_assert(maps_check(&zoo_ruleset, &map));
    start_game_on(&map, 1, "{}");
    upgrade(CARD_BUILD);
    mine->x_tokens = 5;
    play("{'action':'choose','card':'build','xTokens':5}");
    while (table.state.round == 1) {
        struct action action;
        zoo_sample_action(table.setup, &table.state, 0, &rng, &action);
        ck_assert(zoo_apply(table.setup, &table.state, 0, &action, &(struct effects){0}, NULL));
        ck_assert(zoo_ruleset.check_invariants(table.setup, &table.state, NULL));
        deepest = table.state.depth > deepest ? table.state.depth : deepest;
    }
    ck_assert_int_ge(deepest, 8);
    map_document_free(&map);
    free(tiling);
}

// Earlier releases wrote these as plain bytes.
TEST(the_highest_card_and_every_tile_are_each_stored_in_one_byte)
{
    start_game(2, "{}");
    struct zoo_setup *setup = table.rules.setup;
    while (setup->catalogue.count < CARDS_MAX)
        pile_add(&table.state.deck, setup->catalogue.count++);
    table.state.tiles[0] = table.state.tiles[1] = (1 << REWARD_COUNT) - 1;
    struct buffer stored = {0};
    referee_encode(REFEREE(table.rules), &table.state, &stored);
    const struct pile *deck = &table.state.deck;
    ck_assert(pile_has(deck, CARDS_MAX - 1));
    ck_assert(memmem(stored.data, stored.size, deck, 1 + (size_t)deck->count));
    ck_assert(memmem(stored.data, stored.size, table.state.tiles, REWARD_STOPS));
    struct state *read = referee_decode(REFEREE(table.rules), buffer_bytes(&stored), &table.error);
    ck_assert_msg(read, "%s", table.error.detail);
    ck_assert_mem_eq(&read->deck, deck, 1 + (size_t)deck->count);
    ck_assert_mem_eq(read->tiles, table.state.tiles, REWARD_STOPS);
    free(read);
    buffer_free(&stored);
}
