// Plays the action on a copy, and tells all of the outcome that does not rest on a secret.
#include "games/mythotopia/rules/view.h"

static void write_sure_events(const struct myth_game *game, int seat, struct json_writer *json)
{
    struct decoder in = {.rest = buffer_bytes(game->effects->events)};
    struct event event;
    json_field_array(json, "events");
    while (events_next(&in, &event))
        forms_write_event(&myth_forms, game->setup, event,
                          event.seat == seat && event.type != EVENT_DREW, json);
    json_array_end(json);
}

static void write_changed_wars(const struct myth_game *game, const struct state *before,
                               struct json_writer *json)
{
    json_field_object(json, "wars");
    SET_EACH (province, provinces_at_war(game->state)) {
        struct war was = {0};
        struct war will_be = {0};
        myth_assess_war(game->setup, before, province, &was);
        myth_assess_war(game->setup, game->state, province, &will_be);
        if (memcmp(&was, &will_be, sizeof was) == 0)
            continue;
        json_key(json, key_of(game->setup, province));
        myth_write_war(&will_be, json);
    }
    json_object_end(json);
}

static void write_scores(const struct myth_game *game, const struct state *before,
                         struct json_writer *json)
{
    const struct myth_setup *setup = game->setup;
    json_field_array(json, "scores");
    for (int seat = 0; seat < setup->seat_count; seat++)
        json_int(json, myth_score(setup, player_at(game, seat)));
    json_array_end(json);
    json_field_array(json, "scoreChange");
    for (int seat = 0; seat < setup->seat_count; seat++)
        json_int(json, myth_score(setup, player_at(game, seat)) -
                           myth_score(setup, &before->players[seat]));
    json_array_end(json);
}

static void write_draws(const struct myth_game *game, struct json_writer *json)
{
    const struct forecast *forecast = game->forecast;
    json_field_int(json, "draws", set_count(forecast->certain) + forecast->chances);
    json_field_object(json, "drawOdds");
    SET_EACH (card, forecast->certain)
        json_field_int(json, key_of(game->setup, card), 1);
    SET_EACH (card, forecast->possible) {
        json_key(json, key_of(game->setup, card));
        json_double(json, (double)forecast->chances / set_count(forecast->possible));
    }
    json_object_end(json);
}

bool myth_preview(const void *setup, const void *any_state, int seat, const void *action,
                  struct json_writer *json, struct error *error)
{
    const struct state *state = any_state;
    struct state after = *state;
    struct buffer events = {0};
    struct effects effects = {.events = &events};
    struct myth_game game = {setup, &after, &effects, &(struct forecast){.chances = 0}};
    if (!myth_apply(&game, seat, action, error))
        return false;

    json_object_begin(json);
    write_sure_events(&game, seat, json);
    write_changed_wars(&game, state, json);
    write_scores(&game, state, json);
    json_field_int(json, "actionsLeft", effects.ended_turn ? 0 : after.actions_left);
    json_field_bool(json, "endsTurn", effects.ended_turn);
    json_field_bool(json, "endsGame", after.phase == PHASE_OVER);
    json_field_bool(json, "reveals", effects.revealed);
    write_draws(&game, json);
    json_object_end(json);
    buffer_free(&events);
    return true;
}
