// One seeded game under test, and the tools that the checks share. Nothing here knows any game.
#pragma once

#include <cJSON.h>
#include <setjmp.h>

#include "common/referee.h"

enum {
    SCRATCH_MAX = 512,
    TABLE_OPTIONS_SIZE = 512
};

struct seating {
    const struct ruleset *ruleset;
    int seat_count;
    bool is_superseded;               // a newer version is listed
    char options[TABLE_OPTIONS_SIZE]; // JSON
};

struct scratch {
    struct buffer buffer;
    void *state;
    cJSON *tree;
};

struct trial {
    const struct seating *table;
    const struct ruleset *ruleset;
    struct rules rules;
    struct referee referee; // a new one at each step
    // A setup that is damaged, or lacks its secrets. It is here so that a breach does not leak it.
    struct rules other_rules;
    struct referee other_referee;
    struct referee harm_referee; // for a damaged state
    struct buffer definition;
    struct seed seed;
    struct quick_rng rng;

    void *state;
    int step;
    // Of a script: the decision that was last applied, and the line that a breach is owed to, if
    // any.
    const char *decision;
    const char *secret_read;
    bool has_resignation; // in the game at hand
    int steps_with_secrets;
    bool secrets_moved; // by some redeal
    cJSON *seen;        // recent actions and events, whose parts go into mutants

    struct buffer last_json; // what expect_json last found sound

    // What the trial_ functions return lives here, until `scratch_used` is set back.
    struct scratch scratch[SCRATCH_MAX];
    int scratch_used;

    jmp_buf on_breach;
    struct error *breach;
};

struct outcome {
    bool applied;
    void *state;
    struct bytes events;
    bool revealed;
    bool discloses;
    uint32_t luck;
    const char *secret_read;
    bool sealed;
    bool ended_turn;
    struct error error;
};

// Ends the trial. `promise` becomes the error's code.
__attribute__((format(printf, 3, 4), noreturn)) void
trial_breach(struct trial *trial, const char *promise, const char *format, ...);

// The message's arguments are worked out only on a breach.
#define EXPECT(trial, condition, promise, ...) \
    ((condition) ? (void)0 : trial_breach(trial, promise, __VA_ARGS__))

void expect_same(struct trial *trial, struct bytes left, struct bytes right, const char *promise,
                 const char *what);
// Gives the tree of what must be exactly one object.
cJSON *expect_object(struct trial *trial, struct bytes text, const char *what);
// The same check, at less cost, where the tree is not wanted.
void expect_json(struct trial *trial, struct bytes text, const char *what);
void expect_explained(struct trial *trial, const struct error *error, const char *what);
void expect_invariants(struct trial *trial, const void *state, const char *after);

bool bytes_equal(struct bytes left, struct bytes right);

struct buffer *trial_buffer(struct trial *trial);
void *trial_copy(struct trial *trial, const void *state);
// Takes the state, which may be NULL, and gives it back.
void *trial_keep_state(struct trial *trial, void *state);
cJSON *trial_keep(struct trial *trial, cJSON *tree);
void trial_free_scratch(struct trial *trial);

// Ends the referee, and with it all actions, and begins another.
void trial_renew_referee(struct trial *trial);
bool trial_load_other(struct trial *trial, const cJSON *definition, struct error *error);
// Its calls may have failed, as its setup is not the real one.
void trial_free_other(struct trial *trial);
void trial_end_harm(struct trial *trial);

// The texts are followed by a NUL.
struct bytes trial_tree_text(struct trial *trial, const cJSON *tree);
struct bytes trial_action_text(struct trial *trial, const void *action, int seat, int viewer);
struct bytes trial_events_text(struct trial *trial, struct bytes events, int viewer);
struct bytes trial_setup_view(struct trial *trial, const struct referee *referee, int viewer);
struct bytes trial_view(struct trial *trial, const void *state, int viewer);
struct bytes trial_encode(struct trial *trial, const void *state);

// One action a line.
struct bytes trial_legal_text(struct trial *trial, const void *state, int seat, int kind);
union action_space trial_sample(struct trial *trial, const void *state, int seat);
int trial_pick_seat(struct trial *trial, seat_set seats);
void *trial_redeal(struct trial *trial, const void *state, seat_set knowers);

void trial_keep_effects(struct outcome *outcome, const struct effects *effects);
// Applies to a copy, and checks what holds of every action and every refusal.
struct outcome trial_apply(struct trial *trial, const void *state, int seat, const void *action);
// The same, for an action that must be legal.
struct outcome trial_play(struct trial *trial, const void *state, int seat, const void *action,
                          const char *promise);
struct outcome trial_resign(struct trial *trial, const void *state, int seat);
// The preview, or else the refusal's code and detail.
struct bytes trial_preview(struct trial *trial, const void *state, int seat, const void *action);
struct bytes trial_refusal_text(struct trial *trial, const struct error *error);

static inline seat_set trial_all_seats(const struct trial *trial)
{
    return seat_bit(trial->table->seat_count) - 1;
}

static inline seat_set trial_to_move(const struct trial *trial, const void *state)
{
    return ASK(&trial->referee, seats_to_move, state);
}

static inline seat_set trial_playing(const struct trial *trial, const void *state)
{
    return ASK(&trial->referee, seats_playing, state);
}
