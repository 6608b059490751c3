// Every question to a game's rules goes through a referee, which one thread uses for a short while:
//
//     struct referee referee = referee_begin(rules);
//     seat_set to_move = ASK(&referee, seats_to_move, state);
//     if (!referee_end(&referee, error))
//         return false;
//
// Any call may fail, as a script's does when it runs out of steps. It then gives an answer that is
// harmless but wrong, so nothing that was learnt or written may be used until referee_end has given
// true. ruleset.h says what each call does; the defaults of its optional members are here.
#pragma once

#include "common/forms.h"
#include "common/rules.h"

struct referee {
    const struct ruleset *ruleset;
    const void *setup;
};

static inline struct referee referee_begin(const struct rules *rules)
{
    const struct ruleset *ruleset = rules->ruleset;
    return (struct referee){ruleset, ruleset->begin ? ruleset->begin(rules->setup) : rules->setup};
}

// False if a call has failed. `error` then has the cause, in place of any refusal.
static inline bool referee_end(struct referee *referee, struct error *error)
{
    return !referee->ruleset->end || referee->ruleset->end((void *)referee->setup, error);
}

// For a member that every ruleset has: ASK(&referee, seats_to_move, state).
#define ASK(referee, member, ...) ((referee)->ruleset->member((referee)->setup, __VA_ARGS__))

// Each of these three gives a new state, for state_free. NULL if the bytes are refused.
void *referee_start(const struct referee *referee, const struct seed *seed);
// Adds any events of the start.
void *referee_start_aloud(const struct referee *referee, const struct seed *seed,
                          struct effects *effects);
void *referee_decode(const struct referee *referee, struct bytes encoded, struct error *error);
void referee_encode(const struct referee *referee, const void *state, struct buffer *out);

// For a ruleset with setup_known_to. Free its setup, and do not end it: it is part of `referee`.
static inline struct referee referee_for_seat(const struct referee *referee, void *state, int seat)
{
    return (struct referee){referee->ruleset, ASK(referee, setup_known_to, state, seat)};
}

bool referee_parse_action(const struct referee *referee, const struct cJSON *json, void *action,
                          struct error *error);
void referee_write_action(const struct referee *referee, const void *action, int seat, int viewer,
                          struct json_writer *json);
void referee_write_event(const struct referee *referee, const struct event *event, int viewer,
                         struct json_writer *json);
bool referee_read_action(const struct referee *referee, struct bytes text,
                         union action_space *action, struct error *error);
// Applies an action as it is stored.
bool referee_redo(const struct referee *referee, void *state, int seat, struct bytes text,
                  struct error *error);
// A stored event list, as a JSON list of what the viewer may know.
void referee_write_events(const struct referee *referee, struct bytes events, int viewer,
                          struct json_writer *json);
// Whether seeing the seat play this in `state` may tell the onlooker what they could not know, as a
// card from a hand does. `text` is the action as it is stored.
bool referee_action_tells_secret(const struct referee *referee, const void *state, int seat,
                                 struct bytes text, int onlooker);

bool referee_preview(const struct referee *referee, const void *state, int seat, const void *action,
                     struct json_writer *json, struct error *error);
void referee_sample_action(const struct referee *referee, const void *state, int seat,
                           struct quick_rng *rng, union action_space *action);
void referee_default_action(const struct referee *referee, const void *state, int seat,
                            union action_space *action);
void referee_redeal(const struct referee *referee, void *state, seat_set knowers,
                    const struct seed *seed);
// Gives the game a new future.
void referee_rewind(const struct referee *referee, void *state, int seat_count,
                    const struct seed *seed);
void referee_evaluate(const struct referee *referee, const void *state, int scores[SEATS_MAX]);
bool referee_check_invariants(const struct referee *referee, const void *state,
                              struct error *error);
