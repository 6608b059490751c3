#include <stdio.h>

#include "common/base/memory.h"
#include "games/mythotopia/rules/legal.h"
#include "games/mythotopia/tests/table.h"

#define expect_legal(kind, lines) ck_assert_str_eq(legal(kind), lines)

static int count_lines(const char *text)
{
    int lines = 0;
    for (; *text; text++)
        lines += *text == '\n';
    return lines;
}

TEST(an_empty_hand_can_only_pass)
{
    empty_table(2);
    expect_legal(NULL, "pass\nendTurn\n");
}

TEST(each_payment_that_wastes_nothing_is_listed_smallest_first)
{
    empty_table(2);
    hand(0, "trogle armyStart hero shipStart marketStart");
    expect_legal("placeArmies", "placeArmies province=palmain cardsUsed=armyStart\n"
                                "placeArmies province=palmain cardsUsed=hero\n"
                                "placeArmies province=palmain cardsUsed=armyStart,hero\n"
                                "placeArmies province=trogle cardsUsed=armyStart\n"
                                "placeArmies province=trogle cardsUsed=hero\n"
                                "placeArmies province=trogle cardsUsed=armyStart,hero\n");
    ck_assert_int_eq(count_lines(legal("invade")), 2 * 3); // into blore: either food, 3 forces
}

TEST(a_card_over_the_stock_is_not_listed_unless_it_is_the_hero_in_a_war)
{
    empty_table(2);
    hand(0, "armyStart hero");
    armies(0, "nusus", 4);
    expect_legal("placeArmies", "placeArmies province=nusus cardsUsed=armyStart\n"
                                "placeArmies province=nusus cardsUsed=hero\n"
                                "placeArmies province=nusus cardsUsed=armyStart,hero\n"
                                "placeArmies province=palmain cardsUsed=armyStart\n"
                                "placeArmies province=palmain cardsUsed=hero\n");
}

TEST(a_road_is_listed_once_with_and_without_its_inn)
{
    empty_table(2);
    in_play("roadsideInns");
    table.state.castles = cards("palmain blore");
    own(0, "blore");
    hand(0, "palmain buildStart marketStart shipStart");
    expect_legal("build", "build structure=road province=blore to=palmain "
                          "cardsUsed=buildStart,marketStart,palmain\n"
                          "build structure=road province=blore to=palmain "
                          "cardsUsed=buildStart,marketStart,palmain,shipStart\n");
}

TEST(subsets_are_listed_up_to_three_cards_and_whole)
{
    empty_table(2);
    hand(0, "palmain armyStart shipStart marketStart buildStart");
    ck_assert_int_eq(count_lines(legal("discard")), 5 + 10 + 10 + 1);
    ck_assert_int_eq(count_lines(legal("reserve")), 5 + 10);
    ck_assert_int_eq(count_lines(legal("removeCards")), 5 + 10);
    reserve(0, "queen");
    ck_assert_int_eq(count_lines(legal("discard")), 6 + 15 + 20 + 2);
}

TEST(a_target_has_a_bounded_number_of_payments)
{
    empty_table(2);
    hand(0, "palmain blore nusus sorner eagre armyStart shipStart marketStart lea darb oxter");
    reserve(0, "army general hero market");
    int payments = 0;
    for (const char *at = legal("invade"); (at = strstr(at, "province=iracund ")); at++)
        payments++;
    ck_assert_int_eq(payments, LISTED_PAYMENTS_MAX);
    assert_contains(legal("invade"), "province=iracund cardsUsed=blore,darb,eagre\n");
}

TEST(costly_payments_are_cut_short_but_every_purchase_is_listed)
{
    empty_table(2);
    hand(0, "nesh mome remise frampold armyStart marketStart");
    reserve(0, "merchant waterMill alchemist market army ship kakopyge dragonate");
    const char *list = legal("buy");
    for (int pieces = 1; pieces < 9 * 4; pieces++) {
        char purchase[64];
        snprintf(purchase, sizeof purchase, "buy armies=%d ships=%d ", pieces / 4, pieces % 4);
        assert_contains(list, purchase);
    }
    ck_assert_int_lt(count_lines(strstr(list, "buy armies=8 ships=2 ")), LISTED_PAYMENTS_MAX / 2);
}

static bool note_target(void *context, const void *action)
{
    set_add(context, ((const struct action *)action)->province);
    return true;
}

TEST(the_costliest_hand_keeps_to_its_effort_and_lists_every_target)
{
    empty_table(2);
    hand(0, "palmain blore nusus sorner eagre armyStart");
    reserve(0, "army general hero merchant waterMill portal ship market");
    struct set listed = EMPTY_SET;
    struct walk walk;
    myth_walk_init(&walk, table.setup, &table.state, 0, note_target, &listed);
    myth_walk_kind(&walk, ACTION_INVADE);
    ck_assert(
        set_equals(listed, set_minus(table.setup->provinces, table.state.players[0].provinces)));
    ck_assert_int_gt(walk.effort_left, -KIND_EFFORT / 2);
}

TEST(helpers_among_many_cards_find_the_best_use_with_little_effort)
{
    const char *keys = "palmain blore fadge iracund mome quean nesh remise frampold dragonate "
                       "kakopyge sorner eagre oxter lea merchant waterMill alchemist";
    empty_table(2);
    hand(0, keys);
    struct bill bill = {.terms.allows_alchemist = true};
    struct payment payment;
    add_price(&bill, SYMBOL_GOLD, 11);
    myth_work_out_payment(table.setup, &table.state.players[0], &bill, cards(keys), &payment);
    ck_assert_int_eq(payment.given[SYMBOL_GOLD], 6 + 1 + 1 + 2); // the gold, then each helper
    ck_assert_int_lt(payment.effort, 1000);
}

// The list, against trying every set of the seat's cards on every target. Of larger forces only the
// largest is listed, so those are not tried.

struct listing {
    struct action actions[4096];
    int count;
};

static bool collect(void *context, const void *action)
{
    struct listing *listing = context;
    ck_assert_int_lt(listing->count, COUNT_OF(listing->actions));
    listing->actions[listing->count++] = *(const struct action *)action;
    return true;
}

// Whether the action is allowed. `after` leaves out where the cards went.
static bool outcome_of(const struct action *action, struct state *after)
{
    if (!table.rules.ruleset->apply(table.setup, after, 0, action, &(struct effects){0}, NULL))
        return false;
    memset(after->players[0].piles, 0, sizeof after->players[0].piles);
    return true;
}

static bool is_covered(const struct listing *listing, const struct action *action,
                       const struct player *outcome)
{
    for (const struct action *listed = listing->actions; listed < listing->actions + listing->count;
         listed++) {
        if (memcmp(listed, action, offsetof(struct action, cards_used)) != 0 ||
            !set_within(listed->cards_used, action->cards_used))
            continue;
        struct state after = table.state;
        ck_assert(outcome_of(listed, &after));
        if (memcmp(&after.players[0], outcome, sizeof *outcome) == 0)
            return true;
    }
    return false;
}

static int try_every_payment(const struct listing *listing, struct action action)
{
    int held[SET_CAPACITY];
    int count = set_list(held_cards(&table.state.players[0]), held);
    int allowed = 0;
    struct state after = table.state;
    for (unsigned subset = 1; subset < 1U << count; subset++) {
        action.cards_used = EMPTY_SET;
        for (unsigned rest = subset; rest; rest &= rest - 1)
            set_add(&action.cards_used, held[__builtin_ctz(rest)]);
        struct set army_cards = set_common(action.cards_used, table.setup->cards_with[SYMBOL_ARMY]);
        if (set_count(army_cards) > LISTED_CARDS_MAX || !outcome_of(&action, &after))
            continue;
        if (!is_covered(listing, &action, &after.players[0])) {
            struct buffer text = {0};
            forms_write_action(&myth_forms, table.setup, &action, true,
                               &(struct json_writer){.out = &text});
            ck_abort_msg("Nothing listed does what %s does", buffer_text(&text));
        }
        after = table.state;
        allowed++;
    }
    return allowed;
}

static int try_every_target(const struct listing *listing)
{
    int allowed = 0;
    SET_EACH (province, table.setup->provinces) {
        bool is_own = set_has(table.state.players[0].provinces, province);
        struct action action = blank_action(is_own ? ACTION_PLACE_ARMIES : ACTION_INVADE);
        action.province = province;
        allowed += try_every_payment(listing, action);
        action.kind = ACTION_BUILD;
        for (action.structure = 0; is_own && action.structure < STRUCTURE_ROAD; action.structure++)
            allowed += try_every_payment(listing, action);
        struct set ends = set_common(table.setup->world.provinces[province].neighbours,
                                     table.state.players[0].provinces);
        SET_EACH (to, is_own ? set_minus(ends, set_below(province)) : EMPTY_SET) {
            action.to = to;
            allowed += try_every_payment(listing, action);
        }
    }
    struct action purchase = blank_action(ACTION_BUY);
    for (purchase.ships = 0, purchase.armies = 1; purchase.armies <= 8; purchase.armies++)
        allowed += try_every_payment(listing, purchase);
    return allowed;
}

static void add_random_cards(struct rng *rng, enum pile pile, const char *keys, int count)
{
    SET_EACH (card, myth_pick(rng, cards(keys), count))
        put_in(pile, 0, key_of(table.setup, card));
}

TEST(whatever_a_payment_can_do_a_listed_one_does_with_no_other_card)
{
    static struct listing listing;
    struct rng rng = {.key = seed_from_text("hands")};
    empty_table(2);
    in_play("guildedCity roadsideInns");
    own(0, "blore diclesium fadge iracund mome quean");
    road("blore", "palmain");
    armies(1, "quean", 1);
    const struct state start = table.state;
    int allowed = 0;
    for (int deal = 0; deal < 30; deal++) {
        table.state = start;
        armies(0, "palmain", (int)rng_below(&rng, 6));
        add_random_cards(&rng, PILE_HAND, "palmain blore diclesium fadge iracund mome quean", 2);
        add_random_cards(&rng, PILE_HAND, "armyStart shipStart marketStart buildStart ship", 2);
        add_random_cards(&rng, PILE_HAND, "alchemist merchant waterMill general hero portal", 2);
        add_random_cards(&rng, PILE_RESERVE, "ranger farming goldMine quarry levies build", 1);
        listing.count = 0;
        table.rules.ruleset->walk_legal(table.setup, &table.state, 0, ACTION_KIND_ANY, collect,
                                        &listing);
        allowed += try_every_target(&listing);
    }
    ck_assert_int_gt(allowed, 500);
}
