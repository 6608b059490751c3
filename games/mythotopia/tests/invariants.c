#include "games/mythotopia/tests/table.h"

static void assert_broken(const struct state *sound, const char *fault)
{
    struct error error = {0};
    ck_assert_msg(!table.rules.ruleset->check_invariants(table.setup, &table.state, &error),
                  "Not noticed: %s", fault);
    assert_contains(error.detail, fault);
    table.state = *sound;
}

// NOLINTNEXTLINE(bugprone-macro-parentheses)
#define BREAKS(change, fault) (change, assert_broken(&sound, fault))

TEST(each_kind_of_damage_is_noticed)
{
    empty_table(2);
    const struct state sound = table.state;
    struct state *state = &table.state;
    struct player *player = &state->players[0];
    BREAKS(player->piles[PILE_HAND] = cards("palmain"), "two piles");
    BREAKS(player->piles[PILE_DECK] = start_cards(), "cards are not its provinces");
    BREAKS(player->piles[PILE_HAND] = cards("hero"), "in two places");
    BREAKS(state->display = EMPTY_SET, "improvement has been gained or lost");
    BREAKS(player->stock.ships++, "gained or lost");
    BREAKS(armies(0, "palmain", 7), "overdrawn");
    BREAKS((armies(0, "lea", 1), player->attacks = EMPTY_SET), "neither rules nor attacks");
    BREAKS(player->attacks = cards("lea"), "has no army");
    BREAKS(player->attacks = cards("palmain"), "attacks itself");
    BREAKS(player->hero_wars = cards("palmain"), "not at war");
    BREAKS(player->status = STATUS_OUT, "status");
    BREAKS(player->returning = cards("palmain"), "returns what it may not");
    BREAKS(player->points[VICTORY_CITY] = 2, "counters taken");
    BREAKS(state->cities = cards("lea"), "neutral province has a city");
    BREAKS(state->dragons = cards("palmain"), "kept its dragon");
    BREAKS(state->castles = table.setup->provinces, "supply is overdrawn");
    BREAKS(road("lea", "eoan"), "where none can");
    BREAKS((road("lea", "quean"), road("lea", "quean")), "share a border");
    BREAKS(state->round = 0, "round");
    BREAKS(state->actions_left = 0, "no action left");
}

TEST(a_whole_game_stays_small_in_storage)
{
    struct quick_rng rng = {3};
    struct buffer encoded = {0};
    dealt_table(4, "long");
    while (table.state.phase != PHASE_OVER) {
        play_at_random(&rng);
        encoded.size = 0;
        referee_encode(REFEREE(table.rules), &table.state, &encoded);
        ck_assert_uint_lt(encoded.size, 500);
    }
    buffer_free(&encoded);
}
