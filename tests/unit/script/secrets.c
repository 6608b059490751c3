// Who sees an item, what closes undo, and what a redeal may move.
#include "common/base/memory.h"
#include "tests/unit/script/play.h"

#define GO "{\"action\":\"go\"}"

static const struct {
    const char *resolve;
    bool reveals;
} actions[] = {
    {"seat.hand[1]:move(g.table)", false},
    {"seat.hand[1]:move(rival.hand)", false},
    {"g.deck:deal(rival.hand)", false},
    {"g.count = #rival.hand + seat.hand[1].rank", false},
    {"g.deck:deal(seat.hand)", true},
    {"g.deck:deal(g.table)", true},
    {"rival.hand[1]:show(seat)", true},
    {"g.has_it = rival.hand:find('QS') ~= nil", true},
    {"g.is_high = g.deck.top.rank > 7", true},
    {"g.deck:shuffle()", true},
    {"g:random(2)", true},
    {"g:pile('cup', { dice = 1, seen_by = 'nobody' }):roll()", true},
};

TEST_EACH(an_action_reveals_if_its_seat_could_learn_anything, COUNT_OF(actions))
{
    begin_game((struct parts){.resolve = actions[row].resolve});
    const char *preview = preview_of(GO);
    assert_contains(preview, actions[row].reveals ? "\"reveals\":true" : "\"reveals\":false");
    ck_assert_str_eq(act(GO), "");
    ck_assert(effects.revealed == actions[row].reveals);
}

TEST(a_preview_stops_before_a_draw)
{
    begin_game(
        (struct parts){.resolve = "g:log('Before.') g.deck:deal(seat.hand) g:log('After.')"});
    ck_assert_str_eq(preview_of(GO), "{\"events\":[{\"type\":\"line\",\"text\":\"Before.\","
                                     "\"values\":{}}],\"reveals\":true}");
}

TEST(a_drawn_card_is_named_only_to_its_seat_in_views_moves_and_lines)
{
    go((struct parts){.start = "g.deck:add('joker')",
                      .resolve =
                          "g:log('{card}', { card = g.deck:deal(seat.hand) }) seat:tell('Psst.')"});
    for (int viewer = VIEWER_ADMIN; viewer < 2; viewer++) {
        bool knows = sees_secrets_of(viewer, 0);
        ck_assert((strstr(view_for(viewer), "joker") != NULL) == knows);
        ck_assert((strstr(events_for(viewer), "joker") != NULL) == knows);
        ck_assert((strstr(events_for(viewer), "Psst") != NULL) == knows);
    }
    assert_contains(events_for(1), "\"values\":{\"card\":{\"item\":{}}}");
}

TEST(a_hidden_card_has_only_its_place_for_a_name)
{
    begin_game((struct parts){.choose = "return { card = rival.hand }"});
    ck_assert_str_eq(
        legal_list(),
        "{\"action\":\"go\",\"card\":\"hand@1#1\"}{\"action\":\"go\",\"card\":\"hand@1#2\"}"
        "{\"action\":\"go\",\"card\":\"hand@1#3\"}");
    assert_contains(view_for(0), "\"items\":[{},{},{}]");
}

TEST(choices_cannot_depend_on_anothers_hand_or_secret)
{
    assert_contains(
        begin_game((struct parts){.choose = "return { suit = { rival.hand[1].suit } }"}),
        "game.lua:8: This looks at something that is hidden from seat 1");
    assert_contains(begin_game((struct parts){.start = "g.seats[2]:secret('n', 9).value = 4",
                                              .choose = "return { n = range(1, rival.n.value) }"}),
                    "game.lua:8: This looks at something that is hidden from seat 1");
}

TEST(only_a_public_decision_shows_its_answer_to_others)
{
    for (int is_public = 0; is_public < 2; is_public++) {
        begin_game((struct parts){
            .top = is_public ? "game.aloud = decision { public = true, resolve = print }"
                             : "game.aloud = decision { resolve = print }"});
        const char said[] = "{\"action\":\"aloud\",\"n\":5}";
        struct referee referee = referee_begin(&rules);
        union action_space action;
        struct buffer text = {0};
        ck_assert(referee_read_action(&referee, (struct bytes){said, strlen(said)}, &action, NULL));
        referee_write_action(&referee, &action, 0, 1, &(struct json_writer){.out = &text});
        ck_assert_str_eq(buffer_text(&text), is_public ? said : "{\"action\":\"aloud\"}");
        buffer_free(&text);
        ck_assert(referee_end(&referee, NULL));
    }
}

// In how many of some redeals the admin's view has this.
static int redeals_with(seat_set knowers, const char *part)
{
    int count = 0;
    for (int seed = 0; seed < 40; seed++) {
        redeal_for(knowers, seed);
        count += strstr(view_for(VIEWER_ADMIN), part) != NULL;
    }
    return count;
}

#define SECOND_DECK \
    "g:pile('other', { cards = { 'joker', 'joker' }, seen_by = 'nobody' }):shuffle() "
#define TWO_JOKERS "\"items\":[{\"face\":\"joker\"},{\"face\":\"joker\"}]"

TEST(a_redeal_keeps_decks_apart_even_when_their_cards_have_been_shuffled_together)
{
    go((struct parts){.start = SECOND_DECK
                      "g.other:add('joker') g.other:shuffle():deal(g.seats[2].hand)",
                      .resolve = "rival.hand:shuffle()"});
    ck_assert_int_eq(redeals_with(seat_bit(0), TWO_JOKERS), 40);
}

TEST(a_card_that_was_seen_going_face_down_stays_where_it_is)
{
    go((struct parts){.start = "g:pile('won', { seen_by = 'nobody' })",
                      .resolve = "seat.hand[1]:become('joker'):move(g.table):move(g.won)"});
    ck_assert_int_eq(redeals_with(seat_bit(1), "\"nobody\",\"items\":[{\"face\":\"joker\"}]"), 40);
}

TEST(a_card_that_is_chosen_unseen_from_a_known_hand_could_be_any_of_it)
{
    go((struct parts){.start = "g:pile('bid', { seen_by = 'nobody' }) g.seats[1].hand:clear() "
                               "g.table:add({ 'joker', '2C' }) g.table:move_all(g.seats[1].hand)",
                      .resolve = "seat.hand[1]:move(g.bid)"});
    const char *bid = "\"nobody\",\"items\":[{\"face\":\"joker\"}]";
    ck_assert_int_eq(redeals_with(seat_bit(0), bid), 40);
    int count = redeals_with(seat_bit(1), bid);
    ck_assert(count > 0 && count < 40);
}

TEST(a_card_that_left_unseen_could_be_any_that_is_unseen)
{
    go((struct parts){.start = "g:pile('pair', { cards = { 'joker', '2C' }, seen_by = 'nobody' "
                               "}):shuffle().top:remove()"});
    int count = redeals_with(seat_bit(0), "\"items\":[{\"face\":\"joker\"}]");
    ck_assert(count > 0 && count < 40);
}

TEST(a_secret_is_seen_by_its_seat_and_is_redealt_for_others)
{
    go((struct parts){"local ROLES = sides { 'spy', 'agent' }", "g.seats[1]:secret('role', ROLES)",
                      .resolve = "seat.role.value = 'spy' assert(seat.role.value == 'spy')"});
    assert_contains(view_for(0), "\"value\":\"spy\"");
    assert_lacks(view_for(1), "spy");
    assert_lacks(events_for(1), "spy");
    ck_assert_int_eq(redeals_with(seat_bit(0), "spy"), 40);
    int count = redeals_with(seat_bit(1), "spy");
    ck_assert(count > 0 && count < 40);
}
