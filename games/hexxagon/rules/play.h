// A game as the server plays it: the engine's rules, with refusals, events and a result.
#pragma once

#include "games/hexxagon/rules/setup.h"

// Stored: add to the end. The comments give the values.
enum event_type {
    EVENT_CLONED,      // to
    EVENT_JUMPED,      // from, to
    EVENT_PASSED,      //
    EVENT_FLIPPED,     // the cells
    EVENT_KNOCKED_OUT, //
    EVENT_WITHDREW,    // how many pieces
    EVENT_FILLED,      // how many cells
    EVENT_SCORED,      // each seat's pieces
    EVENT_TYPE_COUNT
};

bool hexx_apply(const struct hexx_setup *setup, struct state *state, int seat, struct move move,
                struct effects *effects, struct error *error);
void hexx_resign(const struct hexx_setup *setup, struct state *state, int seat,
                 struct effects *effects);
// Ends the game if the position says so.
void hexx_settle(const struct hexx_setup *setup, struct state *state, struct effects *effects);

// The legal moves of a game that is not over. The caller frees them.
struct move *hexx_legal_moves(const struct hexx_setup *setup, const struct state *state,
                              int *count);
seat_set hexx_seats_playing(const struct state *state);
void hexx_result(const struct hexx_setup *setup, const struct state *state, struct result *result);
