// The state, as one viewer may see it.
#include "games/zoo/rules/view.h"

static void write_pile(const struct zoo_setup *setup, const char *key, const struct pile *pile,
                       struct json_writer *json)
{
    json_field_array(json, key);
    for (int i = 0; i < pile->count; i++)
        json_string(json, card_at(setup, pile->cards[i])->key);
    json_array_end(json);
}

static void write_bits(const char *key, const char *const *keys, unsigned bits,
                       struct json_writer *json)
{
    json_field_array(json, key);
    BITS_EACH (bit, bits)
        json_string(json, keys[bit]);
    json_array_end(json);
}

static void write_buildings(const struct position *at, struct json_writer *json)
{
    const struct pile *animals = &at->zoo->animals;
    json_field_array(json, "buildings");
    for (int i = 0; i < at->zoo->building_count; i++) {
        const struct building *building = &at->zoo->buildings[i];
        json_object_begin(json);
        json_field_string(json, "building", zoo_building_keys[building->type]);
        zoo_write_cells(&at->setup->map, "cells", building_cells(at->setup, building), json);
        json_field_array(json, "animals");
        for (int each = 0; each < animals->count && building->used; each++) {
            if (at->state->homes[animals->cards[each]] == i)
                json_string(json, card_at(at->setup, animals->cards[each])->key);
        }
        json_array_end(json);
        json_object_end(json);
    }
    json_array_end(json);
}

static void write_tracks(const struct position *at, struct json_writer *json)
{
    const struct zoo *zoo = at->zoo;
    json_field_int(json, "score", zoo_score(zoo));
    json_field_int(json, "money", zoo->money);
    json_field_int(json, "appeal", zoo->appeal);
    json_field_int(json, "reputation", zoo->reputation);
    json_field_int(json, "conservation", zoo->conservation);
    json_field_int(json, "xTokens", zoo->x_tokens);
    json_field_int(json, "income", zoo_income(at->setup, zoo).total);
}

static void write_player(const struct position *at, bool shows_hand, struct json_writer *json)
{
    const struct zoo *zoo = at->zoo;
    json_object_begin(json);
    write_tracks(at, json);
    json_field_bool(json, "resigned", zoo->has_resigned);
    json_field_array(json, "row");
    for (int i = 0; i < SLOTS; i++)
        json_string(json, zoo_action_card_keys[zoo->row[i]]);
    json_array_end(json);
    write_bits("upgraded", zoo_action_card_keys, zoo->upgraded_cards, json);
    write_bits("universities", zoo_university_keys, zoo->universities, json);
    write_bits("tasksDone", zoo_task_keys, zoo->tasks_done, json);
    json_field_object(json, "setsClaimed");
    for (int i = 0; i < CLASS_COUNT; i++)
        json_field_int(json, zoo_class_keys[i], zoo->sets_claimed[i]);
    json_object_end(json);
    json_field_int(json, "handCount", zoo->hand.count);
    json_field_int(json, "handLimit", zoo_hand_limit(zoo));
    if (shows_hand)
        write_pile(at->setup, "hand", &zoo->hand, json);
    else
        json_field_null(json, "hand");
    write_pile(at->setup, "sponsors", &zoo->sponsors, json);
    write_buildings(at, json);
    json_object_end(json);
}

static void write_card_in_use(const struct card_in_use *in_use, struct json_writer *json)
{
    if (in_use->strength == 0) {
        json_field_null(json, "action");
        return;
    }
    json_field_object(json, "action");
    json_field_string(json, "card", zoo_action_card_keys[in_use->card]);
    json_field_int(json, "side", 1 + in_use->is_upgraded);
    json_field_int(json, "strength", in_use->strength);
    json_field_int(json, "left", in_use->left);
    write_bits("placed", zoo_building_keys, in_use->placed_types, json);
    json_object_end(json);
}

static void write_pending(const struct zoo_setup *setup, const struct state *state,
                          struct json_writer *json)
{
    json_field_array(json, "pending");
    for (int i = state->depth - 1; i >= 0; i--) {
        const struct decision *decision = &state->pending[i];
        json_object_begin(json);
        json_field_string(json, "decision",
                          decision->gain == GAIN_NONE ? "action" : zoo_gain_keys[decision->gain]);
        zoo_write_cause(setup, decision->cause, json);
        json_object_end(json);
    }
    json_array_end(json);
}

static void write_tiles(const struct state *state, struct json_writer *json)
{
    json_field_array(json, "tiles");
    for (int stop = 0; stop < REWARD_STOPS; stop++) {
        json_object_begin(json);
        json_field_int(json, "at", zoo_reward_stops[stop]);
        write_bits("rewards", zoo_reward_keys, state->tiles[stop], json);
        json_object_end(json);
    }
    json_array_end(json);
}

void zoo_write_state(const void *any_setup, const void *any_state, int viewer,
                     struct json_writer *json)
{
    static const char *const phases[] = {"turn", "break", "over"};
    const struct zoo_setup *setup = any_setup;
    const struct state *state = any_state;
    json_object_begin(json);
    json_field_string(json, "phase", phases[state->phase]);
    json_field_int(json, "round", state->round);
    json_field_index(json, "turn", state->phase == PHASE_TURN ? state->turn : NOBODY);
    json_field_index(json, "finisher", state->finisher);
    json_field_int(json, "breakSteps", state->break_steps);
    json_field_index(json, "breakAfterRound",
                     setup->seat_count == 1 ? zoo_next_solo_break(state->round) : NOBODY);
    write_card_in_use(&state->in_use, json);
    write_pending(setup, state, json);
    write_tiles(state, json);
    json_field_int(json, "deckCount", state->deck.count);
    json_field_int(json, "discardCount", state->discards.count);
    if (viewer == VIEWER_ADMIN)
        write_pile(setup, "deck", &state->deck, json);
    json_field_array(json, "players");
    for (int seat = 0; seat < setup->seat_count; seat++) {
        struct position at = position_of(setup, state, seat);
        write_player(&at, sees_secrets_of(viewer, seat), json);
    }
    json_array_end(json);
    json_object_end(json);
}
