#include "games/zoo/tests/table.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/base/json_reader.h"
#include "games/zoo/rules/view.h"

enum {
    TEXT_SIZE = 256
};

struct fixture table;
struct zoo *const mine = &table.state.zoos[0];

static const char *swap_quotes(char *text, char from, char to)
{
    for (char *at = text; (at = strchr(at, from));)
        *at = to;
    return text;
}

static cJSON *parse(const char *text)
{
    char copy[TEXT_SIZE];
    snprintf(copy, sizeof copy, "%s", text);
    cJSON *tree = json_parse(swap_quotes(copy, '\'', '"'), strlen(copy), &table.error);
    ck_assert_msg(tree, "%s: %s", text, table.error.detail);
    return tree;
}

void start_game_on(const struct map_document *map, int seat_count, const char *options)
{
    static const uint8_t row[] = {CARD_ANIMALS, CARD_CARDS, CARD_SPONSORS, CARD_ASSOCIATION,
                                  CARD_BUILD};
    cJSON *tree = parse(options);
    struct buffer definition = {0};
    struct seed seed = seed_from_text("zoo");
    rules_free(&table.rules);
    ck_assert_msg(
        rules_define_on_map(&zoo_ruleset, tree, map, seat_count, &definition, &table.error) &&
            rules_load(&table.rules, &zoo_ruleset, buffer_bytes(&definition), &table.error),
        "%s", table.error.detail);
    table.setup = table.rules.setup;
    zoo_start(table.setup, &seed, &table.state);
    for (int seat = 0; seat < seat_count; seat++) {
        struct zoo *zoo = &table.state.zoos[seat];
        while (zoo->hand.count > 0)
            pile_add(&table.state.deck, zoo->hand.cards[--zoo->hand.count]);
        memcpy(zoo->row, row, SLOTS);
    }
    buffer_free(&definition);
    cJSON_Delete(tree);
}

void start_game(int seat_count, const char *options)
{
    start_game_on(NULL, seat_count, options);
}

static int take_from_deck(const char *key)
{
    struct pile *deck = &table.state.deck;
    int card = zoo_find_card(&table.setup->catalogue, key);
    uint8_t *at = memchr(deck->cards, card, deck->count);
    ck_assert_msg(at, "%s is not in the deck.", key);
    *at = deck->cards[--deck->count];
    return card;
}

void give(int seat, const char *keys)
{
    char copy[TEXT_SIZE];
    snprintf(copy, sizeof copy, "%s", keys);
    for (char *rest = copy; rest;)
        pile_add(&table.state.zoos[seat].hand, take_from_deck(strsep(&rest, " ")));
}

void sponsor(const char *key)
{
    zoo_add_sponsor(table.setup, mine, take_from_deck(key));
}

static bool parse_action(const char *text, struct action *action)
{
    cJSON *tree = parse(text);
    bool is_sound = referee_parse_action(REFEREE(table.rules), tree, action, &table.error);
    cJSON_Delete(tree);
    return is_sound;
}

void build(const char *building, const char *cells)
{
    char text[TEXT_SIZE];
    struct action action;
    snprintf(text, sizeof text, PLACE("%s", "%s"), building, cells);
    ck_assert_msg(parse_action(text, &action), "%s", table.error.detail);
    int footprint = zoo_find_footprint(&table.setup->map, action.subject, action.cells);
    ck_assert_msg(footprint != NOWHERE, "%s has the wrong shape.", text);
    zoo_add_building(&table.setup->map, mine, action.subject, footprint);
}

void house(const char *key)
{
    zoo_add_animal(table.setup, &table.state, 0, take_from_deck(key), mine->building_count - 1);
}

void upgrade(enum action_card card)
{
    mine->upgraded_cards |= (uint8_t)(1U << card);
}

static int first_to_move(void)
{
    seat_set seats = zoo_seats_to_move(table.setup, &table.state);
    ck_assert_msg(seats, "The game is over.");
    return __builtin_ctz(seats);
}

void put_in_slot(enum action_card card, int slot)
{
    struct zoo *zoo = &table.state.zoos[first_to_move()];
    zoo->row[slot_of(zoo, (int)card) - 1] = zoo->row[slot - 1];
    zoo->row[slot - 1] = (uint8_t)card;
}

static void store_and_reload(void)
{
    struct buffer stored = {0};
    referee_encode(REFEREE(table.rules), &table.state, &stored);
    struct state *decoded =
        referee_decode(REFEREE(table.rules), buffer_bytes(&stored), &table.error);
    ck_assert_msg(decoded, "%s", table.error.detail);
    table.state = *decoded;
    free(decoded);
    buffer_free(&stored);
}

static bool try_action(int seat, const char *text)
{
    struct action action;
    table.events.size = 0;
    table.effects = (struct effects){.events = &table.events};
    return parse_action(text, &action) &&
           zoo_apply(table.setup, &table.state, seat, &action, &table.effects, &table.error);
}

void play_as(int seat, const char *action)
{
    ck_assert_msg(try_action(seat, action), "%s: %s", action, table.error.detail);
    store_and_reload();
}

void play(const char *format, ...)
{
    char text[TEXT_SIZE];
    va_list values;
    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);
    play_as(first_to_move(), text);
}

const char *refusal_of(const char *action)
{
    ck_assert_msg(!try_action(first_to_move(), action), "%s was allowed.", action);
    return table.error.code;
}

void choose(enum action_card card, int slot)
{
    put_in_slot(card, slot);
    play(WITH_CARD("choose", "%s"), zoo_action_card_keys[card]);
}

void take_token(void)
{
    int card = table.state.zoos[first_to_move()].row[0];
    play(WITH_CARD("takeToken", "%s"), zoo_action_card_keys[card]);
}

void resign(int seat)
{
    zoo_resign(table.setup, &table.state, seat, &(struct effects){0});
    store_and_reload();
}

struct result game_result(void)
{
    struct result result;
    ck_assert_uint_eq(zoo_seats_to_move(table.setup, &table.state), 0);
    zoo_result(table.setup, &table.state, &result);
    return result;
}

static struct json_writer begin_text(void)
{
    table.text.size = 0;
    return (struct json_writer){.out = &table.text};
}

static const char *end_text(void)
{
    return swap_quotes(buffer_text(&table.text), '"', '\'');
}

static bool write_listed(void *json, const void *action)
{
    referee_write_action(REFEREE(table.rules), action, 0, 0, json);
    return true;
}

const char *legal(enum action_kind kind)
{
    struct json_writer json = begin_text();
    zoo_walk_legal(table.setup, &table.state, first_to_move(), (int)kind, write_listed, &json);
    return end_text();
}

const char *pending(void)
{
    begin_text();
    for (int i = table.state.depth - 1; i >= 0; i--) {
        int gain = table.state.pending[i].gain;
        buffer_printf(&table.text, "%s%s", gain ? zoo_gain_keys[gain] : "action", i ? " " : "");
    }
    return end_text();
}

const char *state_for(int viewer)
{
    struct json_writer json = begin_text();
    zoo_write_state(table.setup, &table.state, viewer, &json);
    return end_text();
}

const char *events_for(int viewer)
{
    struct json_writer json = begin_text();
    referee_write_events(REFEREE(table.rules), buffer_bytes(&table.events), viewer, &json);
    return end_text();
}

const char *preview_of(const char *action)
{
    struct json_writer json = begin_text();
    struct action parsed;
    ck_assert(parse_action(action, &parsed) &&
              zoo_preview(table.setup, &table.state, first_to_move(), &parsed, &json, NULL));
    return end_text();
}
