// A ruleset's actions, stored states and stored events. An input is a byte that picks a position
// from seeded games, a byte that says which of the three follows, and then that.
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
    const struct ruleset *ruleset = rules->ruleset;
    struct seed seed = seed_from_text("fuzz");
    struct quick_rng rng = quick_from_seed(&seed);
    void *state = memory_zeroed(rules->ruleset->state_size);
    ruleset->start(rules->setup, &seed, state);
    int step = 0;
    for (; ruleset->seats_to_move(rules->setup, state); step++) {
        int seat = __builtin_ctz(ruleset->seats_to_move(rules->setup, state));
        union action_space action;
        if (stride && step % stride == 0 && position_count < POSITIONS_MAX)
            positions[position_count++] =
                (struct position){rules, memory_copy(state, rules->ruleset->state_size), seat};
        referee_sample_action(&(struct referee){rules->ruleset, rules->setup}, state, seat, &rng,
                              &action);
        ruleset->apply(rules->setup, state, seat, &action, &(struct effects){0}, NULL);
    }
    free(state);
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
};

static bool add_action(void *context, const void *action)
{
    const struct seeding *seeding = context;
    const struct position *position = &positions[seeding->index];
    const struct rules *rules = position->rules;
    struct buffer input = begin_input(seeding->index, INPUT_ACTION);
    rules->ruleset->write_action(rules->setup, action, position->seat, position->seat,
                                 &(struct json_writer){.out = &input});
    fuzz_add_seed(seeding->seeds, &input);

    input = begin_input(seeding->index, INPUT_EVENTS);
    void *state = memory_copy(position->state, rules->ruleset->state_size);
    rules->ruleset->apply(rules->setup, state, position->seat, action,
                          &(struct effects){.events = &input}, NULL);
    fuzz_add_seed(seeding->seeds, &input);
    free(state);
    return false;
}

static void make_seeds(struct seeds *seeds)
{
    for (int index = 0; index < position_count; index++) {
        const struct position *position = &positions[index];
        const struct rules *rules = position->rules;
        for (int kind = 0; rules->ruleset->action_kinds[kind]; kind++)
            rules->ruleset->walk_legal(rules->setup, position->state, position->seat, kind,
                                       add_action, &(struct seeding){seeds, index});
        struct buffer input = begin_input(index, INPUT_STATE);
        rules->ruleset->encode(rules->setup, position->state, &input);
        fuzz_add_seed(seeds, &input);
    }
}

static void run_events(const struct position *position, struct bytes events)
{
    const int viewers[] = {VIEWER_ADMIN, VIEWER_SPECTATOR, position->seat};
    for (size_t i = 0; i < COUNT_OF(viewers); i++) {
        struct buffer text = {0};
        referee_write_events(&(struct referee){position->rules->ruleset, position->rules->setup},
                             events, viewers[i], &(struct json_writer){.out = &text});
        fuzz_require_json(&text, "events are JSON");
    }
}

static void check_storable(const struct rules *rules, void *state)
{
    struct buffer encoded = {0};
    struct error error;
    fuzz_require(
        referee_check_invariants(&(struct referee){rules->ruleset, rules->setup}, state, &error),
        error.detail);
    rules->ruleset->encode(rules->setup, state, &encoded);
    fuzz_require(rules->ruleset->decode(rules->setup, buffer_bytes(&encoded), state, &error),
                 error.detail);
    buffer_free(&encoded);
}

static void run_action(const struct position *position, struct bytes text, void *state)
{
    const struct rules *rules = position->rules;
    const struct ruleset *ruleset = rules->ruleset;
    union action_space action;
    struct error error;
    if (!referee_read_action(&(struct referee){rules->ruleset, rules->setup}, text, &action,
                             &error)) {
        fuzz_require_reason(&error);
        return;
    }
    struct buffer preview = {0};
    struct buffer events = {0};
    bool previewed =
        referee_preview(&(struct referee){rules->ruleset, rules->setup}, state, position->seat,
                        &action, &(struct json_writer){.out = &preview}, &error);
    bool applied = ruleset->apply(rules->setup, state, position->seat, &action,
                                  &(struct effects){.events = &events}, &error);
    fuzz_require(previewed == applied, "a preview refuses what apply does");
    if (applied) {
        fuzz_require_json(&preview, "a preview is JSON");
        run_events(position, buffer_bytes(&events));
        check_storable(rules, state);
    } else {
        fuzz_require_reason(&error);
        fuzz_require(memcmp(state, position->state, rules->ruleset->state_size) == 0,
                     "a refusal changes nothing");
    }
    buffer_free(&preview);
    buffer_free(&events);
}

static void run(struct bytes input)
{
    if (input.size < HEADER_SIZE)
        return;
    const struct position *position = &positions[(uint8_t)input.data[0] % position_count];
    const struct rules *rules = position->rules;
    enum input_kind kind = (uint8_t)input.data[1] % INPUT_KIND_COUNT;
    struct bytes rest = {input.data + HEADER_SIZE, input.size - HEADER_SIZE};
    void *state = memory_copy(position->state, rules->ruleset->state_size);
    struct error error;
    if (kind == INPUT_ACTION)
        run_action(position, rest, state);
    else if (kind == INPUT_EVENTS)
        run_events(position, rest);
    else if (rules->ruleset->decode(rules->setup, rest, state, &error))
        fuzz_play_on(rules, state);
    free(state);
}

const struct fuzz_target *ruleset_target(const struct ruleset *ruleset)
{
    static const struct fuzz_target target = {"ruleset", make_seeds, run};
    for (int seats = ruleset->min_seats; seats <= ruleset->max_seats; seats++) {
        struct error error;
        fuzz_require(rules_make(&games[seats], ruleset, NULL, seats, &error), error.detail);
        play_game(&games[seats], 1 + play_game(&games[seats], 0) / POSITIONS_PER_GAME);
    }
    return &target;
}
