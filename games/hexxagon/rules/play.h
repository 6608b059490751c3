// A game as the server plays it: the engine's rules, with refusals, events and a result.
#pragma once

#include "common/game_kit.h"
#include "games/hexxagon/rules/setup.h"

// Stored: add to the end. forms.c has their values.
enum event_type {
    EVENT_CLONED,
    EVENT_JUMPED,
    EVENT_PASSED,
    EVENT_FLIPPED,
    EVENT_KNOCKED_OUT,
    EVENT_WITHDREW,
    EVENT_FILLED,
    EVENT_SCORED
};

// play.c
IMPLEMENTS(apply) hexx_apply;
IMPLEMENTS(resign) hexx_resign;
// Ends the game if the position says so.
void hexx_settle(const struct hexx_setup *setup, struct state *state, struct effects *effects);

// The legal moves of a game that is not over. The caller frees them.
struct move *hexx_legal_moves(const struct hexx_setup *setup, const struct state *state,
                              int *count);
IMPLEMENTS(seats_playing) hexx_seats_playing;
IMPLEMENTS(result) hexx_result;

// forms.c
extern const struct forms hexx_forms;

// view.c
IMPLEMENTS(write_state) hexx_write_state;
IMPLEMENTS(preview) hexx_preview;

// storage.c
IMPLEMENTS(code_state) hexx_code_state;
IMPLEMENTS(check_invariants) hexx_check_invariants;
