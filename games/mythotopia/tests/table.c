#include "games/mythotopia/tests/table.h"

#include <stdio.h>

#include "common/base/json_fields.h"
#include "common/base/json_reader.h"
#include "common/base/memory.h"
#include "games/mythotopia/rules/game.h"
#include "games/mythotopia/rules/mythotopia.h"

struct fixture table;

static cJSON *definition;
static struct buffer events;

cJSON *parse_quoted(const char *json)
{
    char *text = memory_copy_text(json);
    for (char *quote; (quote = strchr(text, '\''));)
        *quote = '"';
    cJSON *tree = json_parse(text, strlen(text), NULL);
    ck_assert_msg(tree, "Not JSON: %.200s", text);
    free(text);
    return tree;
}

static cJSON *standard_definition(void)
{
    struct buffer text = {0};
    ck_assert(rules_define(&mythotopia_ruleset, NULL, PLAYERS_MIN, &text, NULL));
    cJSON *tree = cJSON_ParseWithLength(text.data, text.size);
    buffer_free(&text);
    return tree;
}

void define(const char *path, const char *json)
{
    char key[KEY_SIZE * 2];
    if (!definition)
        definition = standard_definition();
    cJSON *parent = definition;
    for (const char *dot; (dot = strchr(path, '.')); path = dot + 1) {
        snprintf(key, sizeof key, "%.*s", (int)(dot - path), path);
        parent = cJSON_GetObjectItemCaseSensitive(parent, key);
        ck_assert_msg(parent, "The definition has no %s", key);
    }
    cJSON_DeleteItemFromObjectCaseSensitive(parent, path);
    if (json)
        cJSON_AddItemToObject(parent, path, parse_quoted(json));
}

bool load_table(int seats, struct error *error)
{
    define("seatCount", (const char[]){(char)('0' + seats), '\0'});
    rules_free(&table.rules);
    void *setup = mythotopia_ruleset.load_setup(&mythotopia_ruleset, definition, error);
    cJSON_Delete(definition);
    definition = NULL;
    table = (struct fixture){
        .rules = {&mythotopia_ruleset, setup},
        .setup = setup,
        .effects = {.events = &events},
        .viewer = VIEWER_ADMIN,
    };
    return setup != NULL;
}

void dealt_table(int seats, const char *seed)
{
    struct error error = {0};
    struct seed key = seed_from_text(seed);
    ck_assert_msg(load_table(seats, &error), "%s", error.detail);
    mythotopia_ruleset.start(table.setup, &key, &table.state);
}

void deal_again(struct quick_rng *rng)
{
    struct seed seed = quick_seed(rng);
    table.rules.ruleset->start(table.setup, &seed, &table.state);
}

void empty_table(int seats)
{
    static const char *const homes[PLAYERS_MAX] = {"palmain", "welkin", "trogle", "darb"};
    define("amounts.display", "29");
    define("amounts.variableVictoryCards", "0");
    dealt_table(seats, "empty");
    for (int seat = 0; seat < seats; seat++) {
        struct player *player = &table.state.players[seat];
        myth_lose_cards(player, player->provinces);
        myth_move_cards(player, start_cards(), PILE_DECK);
        player->provinces = EMPTY_SET;
    }
    for (int seat = 0; seat < seats && seat < PLAYERS_MAX; seat++)
        own(seat, homes[seat]);
}

static const char *next_key(const char **keys)
{
    static char key[KEY_SIZE];
    int length = 0;
    if (sscanf(*keys, "%63s%n", key, &length) != 1)
        return NULL;
    *keys += length;
    return key;
}

struct set cards(const char *keys)
{
    struct set set = EMPTY_SET;
    for (const char *key; (key = next_key(&keys));) {
        int card = myth_find_card(table.setup, key);
        ck_assert_msg(card != NONE, "No card %s", key);
        set_add(&set, card);
    }
    return set;
}

void put_in(enum pile pile, int seat, const char *keys)
{
    struct set given = cards(keys);
    struct player *player = &table.state.players[seat];
    for (struct player *other = table.state.players; other < table.state.players + PLAYERS_MAX;
         other++) {
        myth_lose_cards(other, set_minus(given, start_cards()));
        other->provinces = set_minus(other->provinces, given);
    }
    table.state.display = set_minus(table.state.display, given);
    player->provinces = set_union(player->provinces, set_common(given, table.setup->provinces));
    myth_move_cards(player, given, pile);
}

void own(int seat, const char *provinces)
{
    put_in(PILE_DECK, seat, provinces);
}

void hand(int seat, const char *keys)
{
    put_in(PILE_HAND, seat, keys);
}

void reserve(int seat, const char *keys)
{
    put_in(PILE_RESERVE, seat, keys);
}

void armies(int seat, const char *province, int count)
{
    struct player *player = &table.state.players[seat];
    int place = set_first(cards(province));
    player->stock.armies -= count;
    player->armies[place] += (uint8_t)count;
    if (!set_has(player->provinces, place))
        set_add(&player->attacks, place);
}

void ships(int seat, const char *sea, int count)
{
    int place = myth_find_sea(&table.setup->world, sea);
    ck_assert_int_ne(place, NONE);
    table.state.players[seat].stock.ships -= count;
    table.state.players[seat].ships[place] += (uint8_t)count;
}

void road(const char *a, const char *b)
{
    struct set ends = set_union(cards(a), cards(b));
    struct road *laid = &table.state.roads[table.state.road_count++];
    laid->ends[0] = (uint8_t)set_pop(&ends);
    laid->ends[1] = (uint8_t)set_pop(&ends);
}

static int find_victory(const char *key)
{
    int victory = words_find(myth_victory_keys, key);
    ck_assert_msg(victory >= 0, "No victory card %s", key);
    return victory;
}

void in_play(const char *victory_cards)
{
    for (const char *key; (key = next_key(&victory_cards));) {
        int victory = find_victory(key);
        set_add(&table.state.victories, victory);
        table.state.counters[victory] = all_counters(table.setup, victory);
    }
}

void emptied_by(int seat, const char *victory_cards)
{
    struct myth_game game = {table.setup, &table.state, &(struct effects){0}, NULL};
    in_play(victory_cards);
    for (const char *key; (key = next_key(&victory_cards));) {
        int victory = find_victory(key);
        while (has_counter(&table.state, victory))
            myth_take_counter(&game, seat, (enum victory)victory);
    }
}
