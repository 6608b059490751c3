// A script's own values: what is kept, and that nothing depends on the process.
#include "common/base/memory.h"
#include "tests/unit/script/play.h"

static const struct {
    const char *expression;
    const char *text;
} sames[] = {
    {"(function() local keys = {} for key in pairs { z = 1, [10] = 1, a = 1, 7, [true] = 1, B = 1, "
     "ab = 1 } do "
     "keys[#keys + 1] = tostring(key) end return table.concat(keys, ' ') end)()",
     "1 10 B a ab z true"},
    {"(function() local t = {} for i = 1, 9 do t[i] = i end "
     "table.sort(t, function(a, b) return a % 3 < b % 3 end) return table.concat(t) end)()",
     "369147258"},
    {"tostring({}) .. ', ' .. tostring(print) .. ', ' .. ('%s'):format(seat)",
     "a table, a function, a seat"},
    {"table.concat({ ('a.b'):find('.', 1, true) }, ' ')", "2 2"},
    {"('c3'):match('^(%a)%d+$')", "c"},
    {"table.concat(map({ 1, 2, 3 }, function(n) return n ~= 2 and n * 2 or nil end), ' ')", "2 6"},
    {"tostring(only_highest({ 1, 3, 3 }, math.abs)) .. highest({ 1, -3, 3 }, math.abs)", "nil-3"},
};

TEST_EACH(the_library_gives_the_same_in_any_process, COUNT_OF(sames))
{
    struct buffer code = {0};
    buffer_printf(&code, "g:log('{it}', { it = %s })", sames[row].expression);
    ck_assert_str_eq(go((struct parts){.resolve = buffer_text(&code)}), "");
    code.size = 0;
    buffer_printf(&code, "{\"it\":\"%s\"}", sames[row].text);
    assert_contains(events_for(0), buffer_text(&code));
    buffer_free(&code);
}

TEST(any_plain_value_is_kept_and_stays_itself)
{
    ck_assert_str_eq(
        go((struct parts){
            "local PHASES = { { name = 'dawn' }, { name = 'dusk' } }",
            "local shared = { 1 } shared.self = shared g.a, g.seats[2].b = shared, shared "
            "g.phase, g.big, g.whole, g.text = PHASES[2], math.mininteger, 6 / 2, 'a\\0\\255' "
            "g.by = { [g.seats[2]] = 'seat', [g.deck[1]] = 'card', [g.table] = 'pile', [false] = 0 "
            "} "
            "g.gone = g.seats[1].hand[1]:remove() g.gone_key = g.gone.key g.deck[1]:move(g.table)",
            .resolve =
                "assert(g.a == rival.b and g.a.self == g.a and g.phase == PHASES[2]) "
                "assert(g.big == math.mininteger and math.type(g.whole) == 'integer') "
                "assert(g.text == 'a\\0\\255' and g.by[false] == 0 and g.by[rival] == 'seat') "
                "assert(g.by[g.table.top] == 'card' and g.by[g.table] == 'pile') "
                "assert(g.gone.key == g.gone_key and g.gone.place == nil)"}),
        "");
    ck_assert_str_eq(act("{\"action\":\"go\"}"), "");
}

TEST(what_is_asked_interrupts_what_waits_and_keeps_its_own_order)
{
    ck_assert_str_eq(
        go((struct parts){"function game.say(g, word) g.said = (g.said or '') .. word "
                          "if word == 'a' then g:later('say', 'b') g:later('say', 'c') end "
                          "if word == 'd' then g:log(g.said) end end",
                          .resolve = "g:later('say', 'a') g:later('say', 'd')"}),
        "");
    assert_contains(events_for(0), "\"abcd\"");
}

TEST(counters_and_scores_are_shown_and_other_values_are_not)
{
    go((struct parts){
        .start = "g:counter('dealer') g:counter('trump', 'none') g.seats[2]:counter('coins', 1)",
        .resolve = "g.dealer, g.trump, rival.coins, rival.score, g.plan = seat, 'clubs', -4, 9, "
                   "'ambush'"});
    const char *view = view_for(VIEWER_SPECTATOR);
    assert_contains(view,
                    "\"counters\":[{\"name\":\"dealer\",\"seat\":null,\"value\":{\"seat\":0}},"
                    "{\"name\":\"trump\",\"seat\":null,\"value\":\"clubs\"},"
                    "{\"name\":\"coins\",\"seat\":1,\"value\":-4}],\"scores\":[0,9]");
    assert_lacks(view, "ambush");
}

TEST(a_game_ends_when_one_seat_is_left)
{
    ck_assert_str_eq(go((struct parts){.resolve = "seat.score = 5 seat:eliminate()"}), "");
    struct referee referee = referee_begin(&rules);
    struct result result = {0};
    ck_assert_uint_eq(ASK(&referee, seats_to_move, state), 0);
    ASK(&referee, result, state, &result);
    ck_assert(referee_end(&referee, NULL));
    ck_assert_uint_eq(result.winners, seat_bit(1));
    ck_assert_str_eq(result.reason, "lastSeatLeft");
}

TEST(the_start_tells_its_lines_and_scores_but_not_its_dealing)
{
    begin_game((struct parts){.start = "g:heading('Dawn') g.seats[2].score = 3"});
    ck_assert_str_eq(events_for(0), "[{\"type\":\"heading\",\"text\":\"Dawn\",\"values\":{}},"
                                    "{\"type\":\"scored\",\"scores\":[0,3]}]");
}

TEST(a_line_has_a_form_for_one_and_a_form_for_many)
{
    go((struct parts){
        .resolve =
            "g:log('{a} {a|die|dice}, {b|is|are}, {c||s}', { a = 1, b = g.seats_left, c = 0 })"});
    assert_contains(events_for(0), "\"text\":\"{a} die, are, s\",\"values\":{\"a\":1}");
}
