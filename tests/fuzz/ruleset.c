// A ruleset's actions, stored states and stored events. An input is a byte that picks a position
// from seeded games, a byte that says which of the three follows, and then that.
#include "common/conformance/states.h"
#include "tests/fuzz/target.h"

enum {
    POSITIONS_MAX = 256,
    POSITIONS_PER_GAME = 48,
    HEADER_SIZE = 2
};

enum input_kind {
    INPUT_ACTION,
    INPUT_STATE,
    INPUT_EVENTS,
    INPUT_KIND_COUNT
};

struct position {
    const struct rules *rules;
    void *state;
    int seat; // is to move
};

static struct rules games[SEATS_MAX + 1];
static struct position positions[POSITIONS_MAX];
static int position_count;

// Keeps every `stride`th position, or none if that is 0. Gives the game's length.
static int play_game(const struct rules *rules, int stride)
{
    struct referee referee = referee_begin(rules);
    struct seed seed = seed_from_text("fuzz");
    struct quick_rng rng = quick_from_seed(&seed);
    void *state = referee_start(&referee, &seed);
    int step = 0;
    for (; ASK(&referee, seats_to_move, state); step++) {
        int seat = __builtin_ctz(ASK(&referee, seats_to_move, state));
        union action_space action;
        if (stride && step % stride == 0 && position_count < POSITIONS_MAX)
            positions[position_count++] =
                (struct position){rules, state_copy(rules->ruleset, state), seat};
        referee_sample_action(&referee, state, seat, &rng, &action);
        ASK(&referee, apply, state, seat, &action, &(struct effects){0}, NULL);
    }
    fuzz_require_sound(&referee);
    state_free(rules->ruleset, state);
    return step;
}

static struct buffer begin_input(int position, enum input_kind kind)
{
    struct buffer input = {0};
    buffer_append(&input, (uint8_t[HEADER_SIZE]){(uint8_t)position, (uint8_t)kind}, HEADER_SIZE);
    return input;
}

struct seeding {
    struct seeds *seeds;
    int index;
    struct referee referee;
};

static bool add_action(void *context, const void *action)
{
    const struct seeding *seeding = context;
    const struct position *position = &positions[seeding->index];
    const struct referee *referee = &seeding->referee;
    struct buffer input = begin_input(seeding->index, INPUT_ACTION);
    referee_write_action(referee, action, position->seat, position->seat,
                         &(struct json_writer){.out = &input});
    fuzz_add_seed(seeding->seeds, &input);

    input = begin_input(seeding->index, INPUT_EVENTS);
    void *state = state_copy(referee->ruleset, position->state);
    ASK(referee, apply, state, position->seat, action, &(struct effects){.events = &input}, NULL);
    fuzz_add_seed(seeding->seeds, &input);
    state_free(referee->ruleset, state);
    return false;
}

static void make_seeds(struct seeds *seeds)
{
    for (int index = 0; index < position_count; index++) {
        const struct position *position = &positions[index];
        struct seeding seeding = {seeds, index, referee_begin(position->rules)};
        for (int kind = 0; position->rules->ruleset->forms->actions[kind].name; kind++)
            ASK(&seeding.referee, walk_legal, position->state, position->seat, kind, add_action,
                &seeding);
        struct buffer input = begin_input(index, INPUT_STATE);
        referee_encode(&seeding.referee, position->state, &input);
        fuzz_require_sound(&seeding.referee);
        fuzz_add_seed(seeds, &input);
    }
}

static void run_events(const struct referee *referee, int seat, struct bytes events)
{
    const int viewers[] = {VIEWER_ADMIN, VIEWER_SPECTATOR, seat};
    for (size_t i = 0; i < COUNT_OF(viewers); i++) {
        struct buffer text = {0};
        referee_write_events(referee, events, viewers[i], &(struct json_writer){.out = &text});
        fuzz_require_json(&text, "events are JSON");
    }
}

static void check_storable(const struct referee *referee, const void *state)
{
    struct buffer encoded = {0};
    struct error error;
    fuzz_require(referee_check_invariants(referee, state, &error), error.detail);
    referee_encode(referee, state, &encoded);
    void *decoded = referee_decode(referee, buffer_bytes(&encoded), &error);
    fuzz_require(decoded, error.detail);
    state_free(referee->ruleset, decoded);
    buffer_free(&encoded);
}

static void run_action(const struct referee *referee, const struct position *position,
                       struct bytes text)
{
    union action_space action;
    struct error error;
    if (!referee_read_action(referee, text, &action, &error)) {
        fuzz_require_reason(&error);
        return;
    }
    void *state = state_copy(referee->ruleset, position->state);
    struct buffer preview = {0};
    struct buffer events = {0};
    bool previewed = referee_preview(referee, state, position->seat, &action,
                                     &(struct json_writer){.out = &preview}, &error);
    bool applied = ASK(referee, apply, state, position->seat, &action,
                       &(struct effects){.events = &events}, &error);
    fuzz_require(previewed == applied, "a preview refuses what apply does");
    if (applied) {
        fuzz_require_json(&preview, "a preview is JSON");
        run_events(referee, position->seat, buffer_bytes(&events));
        check_storable(referee, state);
    } else {
        fuzz_require_reason(&error);
        fuzz_require(is_copy_of(referee, state, position->state), "a refusal changes nothing");
    }
    state_free(referee->ruleset, state);
    buffer_free(&preview);
    buffer_free(&events);
}

static void run_state(const struct referee *referee, const struct rules *rules,
                      struct bytes encoded)
{
    void *state = referee_decode(referee, encoded, &(struct error){0});
    if (state)
        fuzz_play_on(rules, state);
    state_free(rules->ruleset, state);
}

static void run(struct bytes input)
{
    if (input.size < HEADER_SIZE)
        return;
    const struct position *position = &positions[(uint8_t)input.data[0] % position_count];
    enum input_kind kind = (uint8_t)input.data[1] % INPUT_KIND_COUNT;
    struct bytes rest = {input.data + HEADER_SIZE, input.size - HEADER_SIZE};
    struct referee referee = referee_begin(position->rules);
    if (kind == INPUT_ACTION)
        run_action(&referee, position, rest);
    else if (kind == INPUT_EVENTS)
        run_events(&referee, position->seat, rest);
    else
        run_state(&referee, position->rules, rest);
    fuzz_require_sound(&referee);
}

const struct fuzz_target *ruleset_target(const struct ruleset *ruleset)
{
    static const struct fuzz_target target = {"ruleset", make_seeds, run, NULL};
    for (int seats = ruleset->min_seats; seats <= ruleset->max_seats; seats++) {
        struct error error;
        fuzz_require(rules_make(&games[seats], ruleset, NULL, seats, &error), error.detail);
        play_game(&games[seats], 1 + play_game(&games[seats], 0) / POSITIONS_PER_GAME);
    }
    return &target;
}
