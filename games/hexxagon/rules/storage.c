#include "games/hexxagon/rules/storage.h"

#include "common/game_kit.h"
#include "games/hexxagon/rules/engine/engine.h"

enum {
    FORMAT = 1
};

// Not the engine's width, which may change.
static int words_used(const struct hexx_setup *setup)
{
    return (setup->layout.cell_count + WORD_BITS - 1) / WORD_BITS;
}

void hexx_encode(const struct hexx_setup *setup, const struct state *state, struct buffer *out)
{
    encode_uint(out, FORMAT);
    encode_uint(out, (uint64_t)state->turn);
    encode_uint(out, (uint64_t)state->move_clock);
    encode_uint(out, (uint64_t)state->move_number);
    encode_uint(out, state->ending);
    for (int seat = 0; seat < setup->seat_count; seat++) {
        for (int word = 0; word < words_used(setup); word++)
            encode_uint(out, state->pieces[seat][word]);
    }
}

bool hexx_decode(const struct hexx_setup *setup, struct bytes encoded, struct state *state,
                 struct error *error)
{
    struct decoder in = {.rest = encoded};
    if (!decode_state_format(&in, FORMAT, error))
        return false;
    struct state read = {0};
    read.turn = (int)decode_uint(&in, (uint64_t)setup->seat_count - 1);
    read.move_clock = (int)decode_uint(&in, MOVE_CLOCK_LIMIT);
    read.move_number = (int)decode_uint(&in, MOVE_NUMBER_MAX);
    read.ending = (enum ending)decode_uint(&in, ENDING_COUNT - 1);
    for (int seat = 0; seat < setup->seat_count; seat++) {
        for (int word = 0; word < words_used(setup); word++)
            read.pieces[seat][word] = decode_uint(&in, UINT64_MAX);
    }
    if (!decode_state_end(&in, error) || !hexx_check_invariants(setup, &read, error))
        return false;
    *state = read;
    return true;
}

bool hexx_check_invariants(const struct hexx_setup *setup, const struct state *state,
                           struct error *error)
{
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
