// A state as it is stored, and what holds of every state.
#include "games/hexxagon/rules/engine/engine.h"
#include "games/hexxagon/rules/play.h"

enum {
    FORMAT = 1
};

// Not the engine's width, which may change.
static int words_used(const struct hexx_setup *setup)
{
    return (setup->layout.cell_count + WORD_BITS - 1) / WORD_BITS;
}

void hexx_code_state(const void *any_setup, void *any_state, struct codec *codec)
{
    const struct hexx_setup *setup = any_setup;
    struct state *state = any_state;
    code_format(codec, FORMAT);
    CODE_UINT(codec, state->turn, setup->seat_count - 1);
    CODE_UINT(codec, state->move_clock, MOVE_CLOCK_LIMIT);
    CODE_UINT(codec, state->move_number, MOVE_NUMBER_MAX);
    CODE_UINT(codec, state->ending, ENDING_COUNT - 1);
    for (int seat = 0; seat < setup->seat_count; seat++) {
        for (int word = 0; word < words_used(setup); word++)
            CODE_UINT(codec, state->pieces[seat][word], UINT64_MAX);
    }
}

bool hexx_check_invariants(const void *any_setup, const void *any_state, struct error *error)
{
    const struct hexx_setup *setup = any_setup;
    const struct state *state = any_state;
    for (int word = 0; word < WORDS_MAX; word++) {
        uint64_t vacant = setup->layout.all[word];
        for (int seat = 0; seat < PLAYERS_MAX; seat++) {
            if (state->pieces[seat][word] & ~(seat < setup->seat_count ? vacant : 0))
                return error_set(error, ERROR_DAMAGED,
                                 "A piece of seat %d is on another piece, or off the board.", seat);
            vacant &= ~state->pieces[seat][word];
        }
    }
    // Once the empty cells are filled, nobody can move.
    enum ending shown =
        state->ending == ENDING_STUCK && setup->fills ? ENDING_NO_MOVES : state->ending;
    if (engine_of(setup)->find_ending(setup, state) != shown)
        return error_set(error, ERROR_DAMAGED, "The ending does not follow from the position.");
    return state->ending != ENDING_NONE || state_count(state, state->turn) > 0 ||
           error_set(error, ERROR_DAMAGED, "Seat %d is to move, and has no pieces.", state->turn);
}
