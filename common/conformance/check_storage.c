#include <limits.h>

#include "common/base/memory.h"
#include "common/conformance/checks.h"

enum {
    DAMAGED_ENCODINGS = 12,
    DAMAGED_EVENTS = 6,
    HARMLESS_STEPS = 6
};

// Reads from a block of the exact size, so that the sanitiser sees a read past its end.
static void *decode(struct trial *trial, struct bytes encoded, struct error *error)
{
    char *exact = memory_copy(encoded.data, encoded.size);
    void *state = referee_decode(&trial->referee, (struct bytes){exact, encoded.size}, error);
    free(exact);
    return trial_keep_state(trial, state);
}

void check_encoding(struct trial *trial, const void *state)
{
    struct bytes encoded = trial_encode(trial, state);
    struct error error = {0};
    const void *decoded = decode(trial, encoded, &error);
    EXPECT(trial, decoded, "encodingRoundTrips", "A state does not decode: %s", error.detail);
    expect_same(trial, encoded, trial_encode(trial, decoded), "encodingRoundTrips",
                "A state, decoded and encoded again,");
    expect_same(trial, trial_view(trial, state, VIEWER_ADMIN),
                trial_view(trial, decoded, VIEWER_ADMIN), "encodingRoundTrips",
                "The view of a decoded state");
    if (!trial_to_move(trial, state))
        return;
    int seat = trial_pick_seat(trial, trial_to_move(trial, state));
    expect_same(trial, trial_legal_text(trial, state, seat, ACTION_KIND_ANY),
                trial_legal_text(trial, decoded, seat, ACTION_KIND_ANY), "encodingRoundTrips",
                "The legal list of a decoded state");
}

static bool ignore_action(void *context, const void *action)
{
    (void)context;
    (void)action;
    return true;
}

void check_harmless(struct trial *trial, const struct referee *referee, void *state)
{
    struct json_writer json = {.out = trial_buffer(trial)};
    ASK(referee, write_state, state, VIEWER_ADMIN, &json);
    expect_json(trial, buffer_bytes(json.out), "The view of a damaged game");
    for (int i = 0; i < HARMLESS_STEPS; i++) {
        seat_set to_move = ASK(referee, seats_to_move, state);
        if (!to_move) {
            ASK(referee, result, state, &(struct result){0});
            return;
        }
        int seat = trial_pick_seat(trial, to_move);
        union action_space action;
        if (i == 0)
            ASK(referee, walk_legal, state, seat, ACTION_KIND_ANY, ignore_action, NULL);
        referee_sample_action(referee, state, seat, &trial->rng, &action);
        // The server keeps nothing that is refused or breaks an invariant.
        if (!ASK(referee, apply, state, seat, &action, &(struct effects){0}, NULL) ||
            !referee_check_invariants(referee, state, NULL))
            return;
    }
}

static void expect_refused(struct trial *trial, struct bytes encoded, const char *what)
{
    struct error error = {0};
    EXPECT(trial, !decode(trial, encoded, &error), "decodeChecks", "%s was accepted.", what);
    expect_explained(trial, &error, what);
}

void check_damaged_encodings(struct trial *trial)
{
    struct bytes sound = trial_encode(trial, trial->state);
    size_t cut = (size_t)quick_below(&trial->rng, (int)sound.size);
    expect_refused(trial, (struct bytes){sound.data, cut}, "A state that was cut short");
    expect_refused(trial, (struct bytes){sound.data, sound.size + 1}, "A state with a byte added");

    for (int i = 0; i < DAMAGED_ENCODINGS; i++) {
        int mark = trial->scratch_used;
        struct buffer *damaged = trial_buffer(trial);
        buffer_append(damaged, sound.data, sound.size);
        uint8_t *byte = (uint8_t *)damaged->data + quick_below(&trial->rng, (int)sound.size);
        // A small change is the likeliest to get past the decoder.
        int change = i % 2 ? 1 + quick_below(&trial->rng, UINT8_MAX) : i % 4 - 1;
        *byte = (uint8_t)(*byte + change);
        struct error error = {0};
        void *state = decode(trial, buffer_bytes(damaged), &error);
        if (state) {
            // Its calls may fail, as a script's do on values that it never made.
            trial->harm_referee = referee_begin(&trial->rules);
            check_harmless(trial, &trial->harm_referee, state);
            trial_end_harm(trial);
        } else {
            expect_explained(trial, &error, "A damaged state");
        }
        trial->scratch_used = mark;
    }
}

static int odd_number(struct quick_rng *rng)
{
    static const int extremes[] = {INT_MIN, -2, -1, 127, 128, 255, 256, 65536, INT_MAX};
    return quick_below(rng, 2) ? quick_below(rng, 100)
                               : extremes[quick_below(rng, COUNT_OF(extremes))];
}

// Within what events_next lets through.
static struct event damage_event(struct trial *trial, struct event event)
{
    struct quick_rng *rng = &trial->rng;
    int harm = quick_below(rng, 5);
    int type = harm == 0 ? odd_number(rng) & INT_MAX : event.type;
    int seat = harm != 1 ? event.seat : quick_below(rng, 2) ? -1 : quick_below(rng, INT8_MAX + 1);
    int count = harm == 2 ? quick_below(rng, quick_below(rng, 2) ? 4 : 300) : event.count;
    int changed = harm > 2 && count > 0 ? quick_below(rng, count) : -1;
    struct event_values values = {0};
    for (int i = 0; i < count; i++) {
        int sound = event_take(&event);
        event_put(&values, i == changed ? odd_number(rng) : sound);
    }
    struct buffer *stored = trial_buffer(trial);
    effects_add_values(&(struct effects){.events = stored}, type, seat, &values);
    events_next(&(struct decoder){.rest = buffer_bytes(stored)}, &event);
    return event;
}

void check_damaged_events(struct trial *trial, struct bytes events)
{
    struct decoder in = {.rest = events};
    struct event sound;
    while (events_next(&in, &sound)) {
        for (int i = 0; i < DAMAGED_EVENTS; i++) {
            int mark = trial->scratch_used;
            struct event damaged = damage_event(trial, sound);
            struct json_writer json = {.out = trial_buffer(trial)};
            referee_write_event(&trial->referee, &damaged, i % 2 ? VIEWER_ADMIN : VIEWER_SPECTATOR,
                                &json);
            if (json.out->size > 0)
                expect_json(trial, buffer_bytes(json.out), "A damaged event");
            trial->scratch_used = mark;
        }
    }
}
