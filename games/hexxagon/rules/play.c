#include "games/hexxagon/rules/play.h"

#include "common/base/bits.h"
#include "common/base/memory.h"
#include "games/hexxagon/rules/engine/engine.h"

struct move *hexx_legal_moves(const struct hexx_setup *setup, const struct state *state, int *count)
{
    struct move *moves = memory_resize(NULL, (size_t)setup->layout.moves_max * sizeof *moves);
    *count = engine_of(setup)->list_moves(setup, state, moves);
    return moves;
}

seat_set hexx_seats_playing(const void *setup, const void *state)
{
    seat_set playing = 0;
    for (int seat = 0; seat < PLAYERS_MAX; seat++) {
        if (state_count(state, seat) > 0)
            playing |= seat_bit(seat);
    }
    return playing;
}

static bool touches_own_piece(const struct hexx_setup *setup, const struct state *state, int target)
{
    for (int cell = 0; cell < setup->layout.cell_count; cell++) {
        if (hexx_layout_is_near(&setup->layout, target, cell) &&
            bits_have(state->pieces[state->turn], cell))
            return true;
    }
    return false;
}

static bool check_jump(const struct hexx_setup *setup, const struct state *state, struct move move,
                       struct error *error)
{
    const char *from = cell_id(setup, move.from);
    const char *to = cell_id(setup, move.to);
    if (state_owner(state, move.from) != state->turn)
        return error_refuse(error, "notYourPiece", "You have no piece on %s.", from);
    if (hexx_layout_is_near(&setup->layout, move.from, move.to))
        return error_refuse(error, "outOfReach", "%s is next to %s: clone to it instead.", to,
                            from);
    return hexx_layout_is_far(&setup->layout, move.from, move.to) ||
           error_refuse(error, "outOfReach", "A jump goes two cells, and %s is further from %s.",
                        to, from);
}

static bool check_move(const struct hexx_setup *setup, const struct state *state, struct move move,
                       struct error *error)
{
    if (move_kind(move) == MOVE_PASS)
        return !engine_of(setup)->can_move(setup, state) ||
               error_refuse(error, "mustMove", "You may pass only when you have no move.");
    if (state_owner(state, move.to) >= 0)
        return error_refuse(error, "cellTaken", "There is a piece on %s already.",
                            cell_id(setup, move.to));
    if (move_kind(move) == MOVE_JUMP)
        return check_jump(setup, state, move, error);
    return touches_own_piece(setup, state, move.to) ||
           error_refuse(error, "outOfReach", "You have no piece next to %s to clone.",
                        cell_id(setup, move.to));
}

static void fill_empty_cells(const struct hexx_setup *setup, struct state *state, int seat,
                             struct effects *effects)
{
    int before = state_count(state, seat);
    for (int word = 0; word < WORDS_MAX; word++)
        state->pieces[seat][word] = setup->layout.all[word] & ~state->pieces[state->turn][word];
    EFFECTS_ADD(effects, EVENT_FILLED, seat, state_count(state, seat) - before);
}

void hexx_settle(const struct hexx_setup *setup, struct state *state, struct effects *effects)
{
    state->ending = engine_of(setup)->find_ending(setup, state);
    if (state->ending == ENDING_STUCK)
        fill_empty_cells(setup, state, 1 - state->turn, effects);
    if (!effects->events)
        return;
    int scores[PLAYERS_MAX];
    for (int seat = 0; seat < PLAYERS_MAX; seat++)
        scores[seat] = state_count(state, seat);
    effects_add(effects, EVENT_SCORED, -1, scores, setup->seat_count);
}

static void report_move(const struct hexx_setup *setup, const struct state *before,
                        const struct state *after, struct move move, struct effects *effects)
{
    int seat = before->turn;
    if (move_kind(move) == MOVE_CLONE)
        EFFECTS_ADD(effects, EVENT_CLONED, seat, move.to);
    else if (move_kind(move) == MOVE_JUMP)
        EFFECTS_ADD(effects, EVENT_JUMPED, seat, move.from, move.to);
    else
        effects_add(effects, EVENT_PASSED, seat, NULL, 0);

    int flipped[CELLS_MAX];
    int count = 0;
    for (int word = 0; word < WORDS_MAX; word++) {
        BITS_EACH (bit, after->pieces[seat][word] & ~before->pieces[seat][word]) {
            int cell = word * WORD_BITS + bit;
            if (cell != move.to)
                flipped[count++] = cell;
        }
    }
    if (count > 0)
        effects_add(effects, EVENT_FLIPPED, seat, flipped, count);
    BITS_EACH (loser, hexx_seats_playing(setup, before) & ~hexx_seats_playing(setup, after))
        effects_add(effects, EVENT_KNOCKED_OUT, loser, NULL, 0);
}

static void count_round(struct state *state, int last_turn)
{
    if (state->turn <= last_turn && state->move_number < MOVE_NUMBER_MAX)
        state->move_number++;
}

bool hexx_apply(const void *setup, void *any_state, int seat, const void *action,
                struct effects *effects, struct error *error)
{
    struct state *state = any_state;
    struct move move = ((const struct action *)action)->move;
    if (state->ending != ENDING_NONE)
        return error_set(error, ERROR_NOT_YOUR_TURN, "The game is over.");
    if (seat != state->turn)
        return error_set(error, ERROR_NOT_YOUR_TURN, "It is not your turn.");
    if (!check_move(setup, state, move, error))
        return false;
    struct state before = *state;
    engine_of(setup)->play(setup, state, move);
    count_round(state, seat);
    if (effects->events)
        report_move(setup, &before, state, move, effects);
    hexx_settle(setup, state, effects);
    effects->ended_turn = true;
    return true;
}

void hexx_resign(const void *setup, void *any_state, int seat, struct effects *effects)
{
    struct state *state = any_state;
    EFFECTS_ADD(effects, EVENT_WITHDREW, seat, state_count(state, seat));
    memset(state->pieces[seat], 0, sizeof state->pieces[seat]);
    if (state->turn == seat) {
        // The turn moves on as after a pass, but resigning is no move.
        int move_clock = state->move_clock;
        engine_of(setup)->play(setup, state, PASS);
        state->move_clock = move_clock;
        count_round(state, seat);
    }
    hexx_settle(setup, state, effects);
}

void hexx_result(const void *any_setup, const void *any_state, struct result *result)
{
    const struct hexx_setup *setup = any_setup;
    const struct state *state = any_state;
    static const char *const reasons[ENDING_COUNT] = {[ENDING_LAST_STANDING] = "lastStanding",
                                                      [ENDING_NO_MOVES] = "noMoves",
                                                      [ENDING_STUCK] = "stuck",
                                                      [ENDING_MOVE_CLOCK] = "moveClock"};
    *result = result_for(reasons[state->ending]);
    for (int seat = 0; seat < setup->seat_count; seat++)
        result->scores[seat] = state_count(state, seat);
    seat_set playing = hexx_seats_playing(setup, state);
    result->winners =
        state->ending == ENDING_MOVE_CLOCK ? playing : seats_in_the_lead(playing, result->scores);
}
