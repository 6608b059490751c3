// One list of choices gives the legal list, and checks an action.
#include <stdio.h>

#include "common/base/memory.h"
#include "tests/unit/script/play.h"

// The legal list with only the fields' values.
static const char *values_listed(void)
{
    static struct buffer text;
    text.size = 0;
    for (const char *at = legal_list(); *at; at++) {
        if (strncmp(at, "{\"action\":\"go\"", 14) == 0)
            at += at[14] == ',' ? 14 : 13;
        else if (*at != '"')
            buffer_append_char(&text, *at == '}' ? ' ' : *at);
    }
    return buffer_text(&text);
}

#define HAND(keys) "g.seats[1].hand:clear():add({ " keys " }) "

static const struct {
    const char *start;
    const char *fields;
    const char *listed;
} lists[] = {
    {"", "{ b = { 'x', 'y', 'x' }, a = { 1, true } }", "a:1,b:x a:1,b:y a:true,b:x a:true,b:y "},
    {"", "{ who = g.seats, to = { g.table, rival.hand } }",
     "to:table,who:0 to:table,who:1 to:hand@1,who:0 to:hand@1,who:1 "},
    {"", "{ n = range(1, 3), m = function(a) return a.n > 1 and range(a.n, 2) or nil end }",
     "n:1 m:2,n:2 "},
    {"", "{ goods = pick(2, { 'wood', 'wood', 'ore' }) }", "goods:[wood,ore] goods:[wood,wood] "},
    {"", "{ suit = { cards.suit('clubs')[1] } }", "suit:AC "},
    {HAND("'2C', '2C', '3C'"), "{ card = seat.hand }", "card:2C card:3C "},
    {HAND("'2C', '3C', '2C'"), "{ cards = pick(0, 2, seat.hand) }",
     "cards:[] cards:[2C] cards:[3C] cards:[2C,3C] cards:[2C,2C] "},
    {"g.table:add({ '2C', '2C' })", "{ card = g.table }", "card:2C card:table#2 "},
    {"g.table:add({ '2C', '2C' })", "{ cards = pick(1, 2, g.table) }",
     "cards:[2C] cards:[2C,table#2] "},
    {"", "{ n = pick(2, unless(range(1, 3), function(n) return n == 2 end)) }", "n:[1,3] "},
    {HAND("'2C'") "g.table:add('2C')", "{ card = { seat.hand[1], g.table[1] } }",
     "card:hand@0#1 card:2C "},
    {HAND("'2C', 'AH'"),
     "{ card = unless(seat.hand, function(card) return card.rank == 1 and 'No.' end) }",
     "card:2C "},
};

TEST_EACH(each_answer_is_listed_once, COUNT_OF(lists))
{
    struct buffer choose = {0};
    buffer_printf(&choose, "return %s", lists[row].fields);
    ck_assert_str_eq(
        begin_game((struct parts){.start = lists[row].start, .choose = buffer_text(&choose)}), "");
    ck_assert_str_eq(values_listed(), lists[row].listed);
    buffer_free(&choose);
}

static const struct {
    const char *fields;
    const char *code;
    const char *detail;
} refusals[] = {
    {"\"cards\":[\"2C\",\"AH\"],\"n\":1", "notAllowed", "Aces stay."},
    {"\"cards\":[\"2C\",\"9C\"],\"n\":1", "notOffered",
     "\"cards\" cannot be \"9C\". Choose from: \"2C\", \"3C\"."},
    {"\"cards\":[\"2C\",\"2C\"],\"n\":1", "notOffered", "too often"},
    {"\"cards\":[\"2C\"],\"n\":1", "wrongCount", "a list of 2"},
    {"\"cards\":\"2C\",\"n\":1", "wrongCount", "a list of 2"},
    {"\"cards\":[\"2C\",\"3C\"],\"n\":10", "notOffered", "from 1 to 9"},
    {"\"cards\":[\"2C\",\"3C\"],\"n\":\"1\"", "notOffered", "from 1 to 9"},
    {"\"cards\":[\"2C\",\"3C\"],\"n\":1.5", "invalidField", "\"n\" must be"},
    {"\"cards\":[\"2C\",\"3C\"]", "missingField", "\"n\""},
    {"\"cards\":[\"2C\",\"3C\"],\"n\":1,\"more\":1", "unknownField", "\"more\""},
};

TEST_EACH(an_answer_that_is_not_offered_is_told_why, COUNT_OF(refusals))
{
    begin_game((struct parts){
        .start = HAND("'2C', '3C', 'AH'"),
        .choose = "return { n = range(1, 9), cards = pick(2, unless(seat.hand, function(card) "
                  "return card.rank == 1 and 'Aces stay.' end)) }"});
    struct buffer action = {0};
    buffer_printf(&action, "{\"action\":\"go\",%s}", refusals[row].fields);
    assert_contains(act(buffer_text(&action)), refusals[row].detail);
    ck_assert_str_eq(failure.code, refusals[row].code);
    buffer_free(&action);
}

TEST(a_wide_choice_is_checked_without_being_spelt_out)
{
    begin_game((struct parts){
        .start = "g.deck:move_all(g.seats[1].hand) g.seats[1].hand:clear():add(cards.standard())",
        .choose = "return { n = range(1, 1000000000), cards = pick(1, 26, seat.hand) }",
        .resolve = "g:log('{n} {cards}', answer)"});
    int count = 0;
    for (const char *at = legal_list(); (at = strchr(at, '}')); at++)
        count++;
    ck_assert_int_eq(count, 1000);
    ck_assert_str_eq(act("{\"action\":\"go\",\"n\":987654321,\"cards\":[\"KD\",\"AC\",\"9S\"]}"),
                     "");
    assert_contains(
        events_for(0),
        "\"n\":987654321,\"cards\":[{\"item\":{\"face\":\"KD\"}},{\"item\":{\"face\":\"AC\"}}");
}

// The 2C that is tried lies on the table or in a second hidden pile.
static const struct {
    const char *start, *choose, *action;
} twins[] = {
    {"g.table:add('2C')", "return { card = { seat.hand.top, g.table.top } }",
     "{\"action\":\"go\",\"card\":\"2C\"}"},
    {"g.seats[1]:pile('spare', { seen_by = 'owner' }):add('2C')",
     "return { card = { seat.hand.top, seat.spare.top } }",
     "{\"action\":\"go\",\"card\":\"spare@0#1\"}"},
    {"g.seats[1].hand:add('2C')",
     "return { card = unless({ seat.hand[4], seat.hand[5] }, function(card) "
     "return card == seat.hand[4] and 'No.' or nil end) }",
     "{\"action\":\"go\",\"card\":\"2C\"}"},
};

TEST_EACH(a_public_answer_does_not_tell_of_a_like_card_in_the_hand, 2 * COUNT_OF(twins))
{
    char start[200];
    snprintf(start, sizeof start, "g.seats[1].hand:add('%s') %s", row % 2 ? "2C" : "3C",
             twins[row / 2].start);
    ck_assert_str_eq(begin_game((struct parts){.start = start,
                                               .choose = twins[row / 2].choose,
                                               .resolve = "assert(answer.card ~= seat.hand[4])",
                                               .is_public = true}),
                     "");
    assert_contains(legal_list(), twins[row / 2].action);
    ck_assert_str_eq(act(twins[row / 2].action), "");
}

TEST(the_second_of_two_like_cards_in_view_can_be_chosen)
{
    begin_game((struct parts){.start = "g.table:add({ '2C', '2C' })",
                              .choose = "return { cards = pick(1, 2, g.table) }",
                              .resolve = "assert(answer.cards[#answer.cards] == g.table[2])"});
    ck_assert_str_eq(act("{\"action\":\"go\",\"cards\":[\"table#2\"]}"), "");
    ck_assert_str_eq(act("{\"action\":\"go\",\"cards\":[\"2C\",\"2C\"]}"), "");
}
