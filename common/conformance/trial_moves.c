// Listing and trying actions, with the promises that hold of every one.
#include "common/conformance/states.h"
#include "common/conformance/trial.h"
#include "common/script/script.h"

enum {
    LEGAL_LIST_MAX = 100000
};

struct walk {
    struct trial *trial;
    int seat;
    struct json_writer json;
    int count;
};

static bool write_action(void *context, const void *action)
{
    struct walk *walk = context;
    struct trial *trial = walk->trial;
    referee_write_action(&trial->referee, action, walk->seat, walk->seat, &walk->json);
    buffer_append_char(walk->json.out, '\n');
    walk->json.needs_comma = false;
    return ++walk->count <= LEGAL_LIST_MAX;
}

struct bytes trial_legal_text(struct trial *trial, const void *state, int seat, int kind)
{
    struct walk walk = {.trial = trial, .seat = seat, .json.out = trial_buffer(trial)};
    ASK(&trial->referee, walk_legal, state, seat, kind, write_action, &walk);
    EXPECT(trial, walk.count <= LEGAL_LIST_MAX, "listIsBounded", "Seat %d has over %d actions.",
           seat, LEGAL_LIST_MAX);
    return (struct bytes){buffer_text(walk.json.out), walk.json.out->size};
}

union action_space trial_sample(struct trial *trial, const void *state, int seat)
{
    union action_space action;
    memset(&action, quick_below(&trial->rng, UINT8_MAX), sizeof action);
    referee_sample_action(&trial->referee, state, seat, &trial->rng, &action);
    return action;
}

int trial_pick_seat(struct trial *trial, seat_set seats)
{
    for (int skipped = quick_below(&trial->rng, __builtin_popcount(seats)); skipped > 0; skipped--)
        seats &= seats - 1;
    return __builtin_ctz(seats);
}

void *trial_redeal(struct trial *trial, const void *state, seat_set knowers)
{
    void *copy = trial_copy(trial, state);
    struct seed seed = quick_seed(&trial->rng);
    referee_redeal(&trial->referee, copy, knowers, &seed);
    expect_invariants(trial, copy, "a redeal");
    return copy;
}

void trial_keep_effects(struct outcome *outcome, const struct effects *effects)
{
    outcome->events = buffer_bytes(effects->events);
    outcome->revealed = effects->revealed;
    outcome->secret_read = effects->secret_read ? buffer_text(effects->secret_read) : "";
    outcome->discloses = effects->discloses;
    outcome->luck = effects->luck;
    outcome->sealed = effects->sealed;
    outcome->ended_turn = effects->ended_turn;
}

struct outcome trial_apply(struct trial *trial, const void *state, int seat, const void *action)
{
    if (trial->ruleset->script)
        trial->decision = trial->ruleset->forms->actions[script_decision_of(action)].name;
    struct outcome outcome = {.state = trial_copy(trial, state)};
    struct effects effects = {.events = trial_buffer(trial),
                              .secret_read = trial->ruleset->script ? trial_buffer(trial) : NULL};
    outcome.applied =
        ASK(&trial->referee, apply, outcome.state, seat, action, &effects, &outcome.error);
    trial_keep_effects(&outcome, &effects);
    if (outcome.applied && referee_check_invariants(&trial->referee, outcome.state, NULL))
        return outcome;

    const char *text = trial_action_text(trial, action, seat, VIEWER_ADMIN).data;
    if (outcome.applied)
        expect_invariants(trial, outcome.state, text);
    expect_explained(trial, &outcome.error, text);
    EXPECT(trial, is_copy_of(&trial->referee, outcome.state, state), "refusalsChangeNothing",
           "Refusing %s changed the state.", text);
    EXPECT(trial,
           outcome.events.size == 0 && !outcome.revealed && !outcome.sealed && !outcome.ended_turn,
           "refusalsChangeNothing", "Refusing %s had effects.", text);
    return outcome;
}

struct outcome trial_play(struct trial *trial, const void *state, int seat, const void *action,
                          const char *promise)
{
    struct outcome outcome = trial_apply(trial, state, seat, action);
    EXPECT(trial, outcome.applied, promise, "Seat %d's %s was refused: %s", seat,
           trial_action_text(trial, action, seat, VIEWER_ADMIN).data, outcome.error.detail);
    return outcome;
}

struct outcome trial_resign(struct trial *trial, const void *state, int seat)
{
    struct outcome outcome = {.applied = true, .state = trial_copy(trial, state)};
    struct effects effects = {.events = trial_buffer(trial)};
    trial->has_resignation = true;
    ASK(&trial->referee, resign, outcome.state, seat, &effects);
    trial_keep_effects(&outcome, &effects);
    expect_invariants(trial, outcome.state, "a resignation");
    EXPECT(trial, !seat_in(trial_playing(trial, outcome.state), seat), "resignationLeaves",
           "Seat %d resigned, and is still playing.", seat);
    return outcome;
}

struct bytes trial_refusal_text(struct trial *trial, const struct error *error)
{
    struct buffer *out = trial_buffer(trial);
    buffer_printf(out, "%d %s: %s", error_status(error->kind), error->code, error->detail);
    return buffer_bytes(out);
}

struct bytes trial_preview(struct trial *trial, const void *state, int seat, const void *action)
{
    struct json_writer json = {.out = trial_buffer(trial)};
    struct error error = {0};
    if (referee_preview(&trial->referee, state, seat, action, &json, &error))
        return buffer_bytes(json.out);
    EXPECT(trial, json.out->size == 0 && !json.needs_comma, "previewAgrees",
           "A refused preview wrote %s", buffer_text(json.out));
    return trial_refusal_text(trial, &error);
}
