#include "common/referee.h"

#include "common/base/json_reader.h"
#include "common/base/memory.h"

// A card that is in the hand in half of all deals is missed once in 16 million times.
enum {
    DEALS_TRIED = 24
};

void *referee_start(const struct referee *referee, const struct seed *seed)
{
    void *state = memory_zeroed(referee->ruleset->state_size);
    ASK(referee, start, seed, state);
    return state;
}

void *referee_start_aloud(const struct referee *referee, const struct seed *seed,
                          struct effects *effects)
{
    if (!referee->ruleset->start_aloud)
        return referee_start(referee, seed);
    void *state = memory_zeroed(referee->ruleset->state_size);
    ASK(referee, start_aloud, seed, state, effects);
    return state;
}

void referee_encode(const struct referee *referee, const void *state, struct buffer *out)
{
    ASK(referee, code_state, (void *)state, &(struct codec){.out = out});
}

static bool check_decoded(const struct codec *codec, struct error *error)
{
    if (codec->has_unknown_format)
        return error_set(error, ERROR_DAMAGED, "The stored state is not in a known format.");
    return decode_finished(&codec->in) ||
           error_set(error, ERROR_DAMAGED, "The stored state is cut short or out of range.");
}

void *referee_decode(const struct referee *referee, struct bytes encoded, struct error *error)
{
    void *state = memory_zeroed(referee->ruleset->state_size);
    struct codec codec = {.in.rest = encoded};
    ASK(referee, code_state, state, &codec);
    if (check_decoded(&codec, error) && referee_check_invariants(referee, state, error))
        return state;
    state_free(referee->ruleset, state);
    return NULL;
}

bool referee_parse_action(const struct referee *referee, const cJSON *json, void *action,
                          struct error *error)
{
    if (referee->ruleset->by_hand.parse_action)
        return ASK(referee, by_hand.parse_action, json, action, error);
    return forms_parse_action(referee->ruleset->forms, referee->setup, json, action, error);
}

void referee_write_action(const struct referee *referee, const void *action, int seat, int viewer,
                          struct json_writer *json)
{
    if (referee->ruleset->by_hand.write_action)
        ASK(referee, by_hand.write_action, action, seat, viewer, json);
    else
        forms_write_action(referee->ruleset->forms, referee->setup, action,
                           sees_secrets_of(viewer, seat), json);
}

void referee_write_event(const struct referee *referee, const struct event *event, int viewer,
                         struct json_writer *json)
{
    if (referee->ruleset->by_hand.write_event)
        ASK(referee, by_hand.write_event, event, viewer, json);
    else
        forms_write_event(referee->ruleset->forms, referee->setup, *event,
                          sees_secrets_of(viewer, event->seat), json);
}

bool referee_read_action(const struct referee *referee, struct bytes text,
                         union action_space *action, struct error *error)
{
    cJSON *tree = json_parse(text.data, text.size, error);
    bool parsed = tree && referee_parse_action(referee, tree, action, error);
    cJSON_Delete(tree);
    return parsed;
}

bool referee_redo(const struct referee *referee, void *state, int seat, struct bytes text,
                  struct error *error)
{
    union action_space action;
    return referee_read_action(referee, text, &action, error) &&
           ASK(referee, apply, state, seat, &action, &(struct effects){0}, error);
}

static bool is_shown_whole(const struct referee *referee, const union action_space *action,
                           int seat, struct bytes text, int onlooker)
{
    struct buffer shown = {0};
    referee_write_action(referee, action, seat, onlooker, &(struct json_writer){.out = &shown});
    bool is_whole = shown.size == text.size && memcmp(shown.data, text.data, text.size) == 0;
    buffer_free(&shown);
    return is_whole;
}

// The deals are always the same ones, so that a game's file replays as it was played.
static bool fits_any_deal(const struct referee *referee, const void *state, int seat,
                          const union action_space *action, int onlooker)
{
    void *dealt = state_copy(referee->ruleset, state);
    struct quick_rng rng = {0};
    bool fits = true;
    for (int i = 0; i < DEALS_TRIED && fits; i++) {
        struct seed seed = quick_seed(&rng);
        struct effects effects = {0};
        state_assign(referee->ruleset, dealt, state);
        referee_redeal(referee, dealt, seat_bit(onlooker), &seed);
        fits = ASK(referee, apply, dealt, seat, action, &effects, NULL) && !effects.revealed &&
               !effects.was_slow;
    }
    state_free(referee->ruleset, dealt);
    return fits;
}

bool referee_action_tells_secret(const struct referee *referee, const void *state, int seat,
                                 struct bytes text, int onlooker)
{
    union action_space action;
    // Of one with a hidden part, any other answer could give that part away.
    return onlooker < 0 || !referee_read_action(referee, text, &action, NULL) ||
           !is_shown_whole(referee, &action, seat, text, onlooker) ||
           !fits_any_deal(referee, state, seat, &action, onlooker);
}

void referee_write_events(const struct referee *referee, struct bytes events, int viewer,
                          struct json_writer *json)
{
    struct decoder in = {.rest = events};
    struct event event;
    json_array_begin(json);
    while (events_next(&in, &event))
        referee_write_event(referee, &event, viewer, json);
    json_array_end(json);
}

bool referee_preview(const struct referee *referee, const void *state, int seat, const void *action,
                     struct json_writer *json, struct error *error)
{
    if (referee->ruleset->preview)
        return ASK(referee, preview, state, seat, action, json, error);
    void *after = state_copy(referee->ruleset, state);
    struct buffer events = {0};
    struct effects effects = {.events = &events};
    bool is_allowed = ASK(referee, apply, after, seat, action, &effects, error);
    if (is_allowed) {
        json_object_begin(json);
        json_key(json, "events");
        referee_write_events(referee, effects.revealed ? (struct bytes){0} : buffer_bytes(&events),
                             seat, json);
        json_object_end(json);
    }
    buffer_free(&events);
    state_free(referee->ruleset, after);
    return is_allowed;
}

struct pick {
    size_t action_size;
    union action_space *action;
    struct quick_rng *rng; // NULL to keep the last
    int count;
};

static bool consider(void *context, const void *action)
{
    struct pick *pick = context;
    if (!pick->rng || quick_below(pick->rng, ++pick->count) == 0)
        memcpy(pick->action, action, pick->action_size);
    return true;
}

static void pick_listed(const struct referee *referee, const void *state, int seat,
                        struct quick_rng *rng, union action_space *action)
{
    struct pick pick = {referee->ruleset->forms->action_size, action, rng, 0};
    *action = (union action_space){.bytes = {0}};
    ASK(referee, walk_legal, state, seat, ACTION_KIND_ANY, consider, &pick);
}

void referee_sample_action(const struct referee *referee, const void *state, int seat,
                           struct quick_rng *rng, union action_space *action)
{
    if (referee->ruleset->sample_action)
        ASK(referee, sample_action, state, seat, rng, action);
    else
        pick_listed(referee, state, seat, rng, action);
}

void referee_default_action(const struct referee *referee, const void *state, int seat,
                            union action_space *action)
{
    if (referee->ruleset->default_action)
        ASK(referee, default_action, state, seat, action);
    else
        pick_listed(referee, state, seat, NULL, action);
}

void referee_redeal(const struct referee *referee, void *state, seat_set knowers,
                    const struct seed *seed)
{
    if (referee->ruleset->redeal)
        ASK(referee, redeal, state, knowers, seed);
}

void referee_rewind(const struct referee *referee, void *state, int seat_count,
                    const struct seed *seed)
{
    seat_set all = seat_bit(seat_count) - 1;
    referee_redeal(referee, state, referee->ruleset->script ? all | KNOWER_RULES : all, seed);
}

void referee_evaluate(const struct referee *referee, const void *state, int scores[SEATS_MAX])
{
    if (referee->ruleset->evaluate) {
        ASK(referee, evaluate, state, scores);
        return;
    }
    struct result result = {0};
    if (!ASK(referee, seats_to_move, state))
        ASK(referee, result, state, &result);
    for (int seat = 0; seat < SEATS_MAX; seat++)
        scores[seat] = seat_in(result.winners, seat);
}

bool referee_check_invariants(const struct referee *referee, const void *state, struct error *error)
{
    return !referee->ruleset->check_invariants || ASK(referee, check_invariants, state, error);
}
