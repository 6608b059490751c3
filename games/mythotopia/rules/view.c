#include "games/mythotopia/rules/view.h"

// Inline, so that the key's length is known when compiling.
static inline void write_flag(struct json_writer *json, const char *key, bool value)
{
    if (value)
        json_field_bool(json, key, true);
}

static void write_side(const struct side *side, struct json_writer *json)
{
    static const char *const part_keys[PART_COUNT] = {
        "neutral", "armies",  "mercenaries", "ships",   "rugged",
        "castle",  "citadel", "dragon",      "cavalry", "limes",
    };
    json_object_begin(json);
    json_field_index(json, "seat", side->seat);
    json_field_int(json, "strength", side->strength);
    json_field_object(json, "parts");
    for (int part = 0; part < PART_COUNT; part++) {
        if (side->parts[part])
            json_field_int(json, part_keys[part], side->parts[part]);
    }
    json_object_end(json);
    write_flag(json, "hero", side->has_hero);
    json_object_end(json);
}

void myth_write_war(const struct war *war, struct json_writer *json)
{
    json_object_begin(json);
    json_field_index(json, "winner", war->winner);
    json_field_array(json, "sides");
    for (int i = 0; i < war->side_count; i++)
        write_side(&war->sides[i], json);
    json_array_end(json);
    json_object_end(json);
}

static inline void begin_place(const struct label *label, struct json_writer *json)
{
    label_write(label, json);
    json_end_piece(json, put_bytes(buffer_reserve(json->out, 2), ":{", 2), false);
}

static void write_roads(const struct myth_setup *setup, const struct state *state, int province,
                        struct json_writer *json)
{
    struct set ends = EMPTY_SET;
    for (const struct road *road = state->roads; road < state->roads + state->road_count; road++) {
        if (road->ends[0] == province || road->ends[1] == province)
            set_add(&ends, road->ends[road->ends[0] == province]);
    }
    myth_write_cards(setup, "roads", ends, json);
}

static struct set provinces_with_roads(const struct state *state)
{
    struct set ends = EMPTY_SET;
    for (const struct road *road = state->roads; road < state->roads + state->road_count; road++) {
        set_add(&ends, road->ends[0]);
        set_add(&ends, road->ends[1]);
    }
    return ends;
}

static void write_provinces(const struct myth_setup *setup, const struct state *state,
                            struct json_writer *json)
{
    struct set with_roads = provinces_with_roads(state);
    struct set at_war = provinces_at_war(state);
    for (int province = 0; province < setup->world.province_count; province++) {
        int owner = owner_of(state, province);
        begin_place(&setup->faces[province].label, json);
        if (owner != NONE)
            json_field_int(json, "owner", owner);
        json_field_int(json, "defence", myth_defence(setup, state, province));
        if (owner != NONE && state->players[owner].armies[province])
            json_field_int(json, "armies", state->players[owner].armies[province]);
        write_flag(json, "city", set_has(state->cities, province));
        write_flag(json, "castle", set_has(state->castles, province));
        if (set_has(with_roads, province))
            write_roads(setup, state, province, json);
        write_flag(json, "citadel", set_has(state->citadels, province));
        write_flag(json, "dragon", set_has(state->dragons, province));
        write_flag(json, "runestone", set_has(state->runestones, province));
        if (set_has(at_war, province)) {
            struct war war;
            myth_assess_war(setup, state, province, &war);
            json_key(json, "war");
            myth_write_war(&war, json);
        }
        json_object_end(json);
    }
}

static void write_sea(const struct myth_setup *setup, const struct state *state, int sea,
                      struct json_writer *json)
{
    int ships = 0;
    for (int seat = 0; seat < setup->seat_count; seat++)
        ships += state->players[seat].ships[sea];
    begin_place(&setup->world.seas[sea].label, json);
    if (ships > 0) {
        json_field_array(json, "ships");
        for (int seat = 0; seat < setup->seat_count; seat++)
            json_int(json, state->players[seat].ships[sea]);
        json_array_end(json);
    }
    json_object_end(json);
}

static void write_score(const struct myth_setup *setup, const struct player *player,
                        struct json_writer *json)
{
    int provinces = set_count(player->provinces);
    json_field_int(json, "score", myth_score(setup, player));
    json_field_object(json, "scoreParts");
    json_field_int(json, "provinces", setup->amounts.province_points * provinces);
    for (int victory = 0; victory < VICTORY_COUNT; victory++) {
        if (player->points[victory])
            json_field_int(json, myth_victory_keys[victory], player->points[victory]);
    }
    json_object_end(json);
    json_field_int(json, "provinces", provinces);
}

static void write_secrets(const struct myth_setup *setup, const struct player *player,
                          struct json_writer *json)
{
    myth_write_cards(setup, "hand", player->piles[PILE_HAND], json);
    myth_write_cards(setup, "deck", player->piles[PILE_DECK], json);
    myth_write_cards(setup, "discards", player->piles[PILE_DISCARDS], json);
    myth_write_cards(setup, "removed", player->piles[PILE_REMOVED], json);
    if (has_returned(player))
        myth_write_cards(setup, "returning", player->returning, json);
}

static void write_player(const struct myth_setup *setup, const struct state *state, int seat,
                         int viewer, struct json_writer *json)
{
    static const char *const status_keys[] = {"playing", "out", "resigned"};
    const struct player *player = &state->players[seat];
    struct set reserve = player->piles[PILE_RESERVE];
    int cities = cities_of(state, player);
    json_object_begin(json);
    json_field_string(json, "status", status_keys[player->status]);
    write_score(setup, player, json);
    if (sees_secrets_of(viewer, seat))
        write_secrets(setup, player, json);
    write_flag(json, "hasReturned", has_returned(player));
    json_field_int(json, "handCount", set_count(player->piles[PILE_HAND]));
    json_field_int(json, "deckCount", set_count(player->piles[PILE_DECK]));
    json_field_int(json, "discardCount", set_count(player->piles[PILE_DISCARDS]));
    json_field_int(json, "removedCount", set_count(player->piles[PILE_REMOVED]));
    myth_write_cards(setup, "reserve", reserve, json);
    json_field_int(json, "reserveSize", reserve_size(setup, cities, reserve));
    json_field_int(json, "reserveUsed", reserve_slots_used(reserve));

    json_field_object(json, "stock");
    json_field_int(json, "armies", player->stock.armies);
    json_field_int(json, "ships", player->stock.ships);
    json_field_int(json, "towns", towns_in_stock(setup, state, player));
    json_field_int(json, "cities", setup->amounts.cities - cities);
    json_object_end(json);
    json_field_object(json, "pool");
    json_field_int(json, "armies", player->pool.armies);
    json_field_int(json, "ships", player->pool.ships);
    json_object_end(json);
    json_object_end(json);
}

static void write_victory_cards(const struct myth_setup *setup, const struct state *state,
                                struct json_writer *json)
{
    json_field_object(json, "victoryCards");
    SET_EACH (victory, state->victories) {
        json_field_object(json, myth_victory_keys[victory]);
        json_field_array(json, "counters");
        for (uint32_t left = state->counters[victory]; left; left &= left - 1)
            json_int(json, setup->victories[victory].points[__builtin_ctz(left)]);
        json_array_end(json);
        json_object_end(json);
    }
    json_object_end(json);
    json_field_int(json, "emptyCards", myth_empty_victory_cards(state));
    json_field_int(json, "emptyCardsToEnd",
                   setup->ending == ENDING_CLAIM ? setup->amounts.empty_to_claim
                                                 : setup->amounts.empty_for_last_round);
}

void myth_write_state(const void *any_setup, const void *any_state, int viewer,
                      struct json_writer *json)
{
    const struct myth_setup *setup = any_setup;
    const struct state *state = any_state;
    bool in_a_turn = state->phase != PHASE_DRAFT && state->phase != PHASE_OVER;
    json_object_begin(json);
    json_field_string(json, "phase", myth_phase_keys[state->phase]);
    json_field_int(json, "round", state->round);
    json_field_index(json, "turn", in_a_turn ? state->turn : NONE);
    json_field_int(json, "actionsLeft", state->actions_left);
    if (!set_is_empty(state->used_this_turn))
        myth_write_cards(setup, "usedThisTurn", state->used_this_turn, json);

    json_field_object(json, "map");
    write_provinces(setup, state, json);
    for (int sea = 0; sea < setup->world.sea_count; sea++)
        write_sea(setup, state, sea, json);
    json_object_end(json);

    json_field_array(json, "players");
    for (int seat = 0; seat < setup->seat_count; seat++)
        write_player(setup, state, seat, viewer, json);
    json_array_end(json);

    myth_write_cards(setup, "display", state->display, json);
    write_victory_cards(setup, state, json);
    json_field_object(json, "supply");
    json_field_int(json, "roads", setup->amounts.roads - state->road_count);
    json_field_int(json, "castles", setup->amounts.castles - set_count(state->castles));
    json_field_int(json, "mercenaries", myth_mercenaries_left(setup, state));
    json_object_end(json);
    json_object_end(json);
}
