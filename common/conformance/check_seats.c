#include <ctype.h>

#include "common/conformance/checks.h"

enum {
    STEPS_AFTER_RESIGNATION = 12
};

static void check_result(struct trial *trial, const void *state)
{
    struct result result = {0};
    ASK(&trial->referee, result, state, &result);
    EXPECT(trial, islower((unsigned char)result.reason[0]), "resultIsSound",
           "The result has no camelCase reason.");
    EXPECT(trial, (result.winners & ~trial_playing(trial, state)) == 0, "resultIsSound",
           "Of the winners, %#x, one is not playing.", result.winners);
}

void check_seats(struct trial *trial, const void *state)
{
    seat_set playing = trial_playing(trial, state);
    seat_set to_move = trial_to_move(trial, state);
    EXPECT(trial, (to_move & ~playing) == 0 && (playing & ~trial_all_seats(trial)) == 0,
           "seatsAreConsistent", "Seats %#x are to move, and %#x are playing.", to_move, playing);
    EXPECT(trial, (playing & ~trial_playing(trial, trial->state)) == 0, "seatsAreConsistent",
           "A seat that was out is playing again.");
    if (!to_move)
        check_result(trial, state);
    int scores[SEATS_MAX] = {0};
    referee_evaluate(&trial->referee, state, scores);
}

void check_waiting_seats(struct trial *trial, const void *action)
{
    for (int seat = 0; seat < trial->table->seat_count; seat++) {
        if (seat_in(trial_to_move(trial, trial->state), seat))
            continue;
        struct bytes list = trial_legal_text(trial, trial->state, seat, ACTION_KIND_ANY);
        EXPECT(trial, list.size == 0, "othersWait", "Seat %d is not to move, but is offered %s",
               seat, list.data);
        struct outcome outcome = trial_apply(trial, trial->state, seat, action);
        EXPECT(trial, !outcome.applied && outcome.error.kind == ERROR_NOT_YOUR_TURN, "othersWait",
               "Seat %d is not to move, but is not told so. %s", seat, outcome.error.detail);
        expect_same(trial, trial_refusal_text(trial, &outcome.error),
                    trial_preview(trial, trial->state, seat, action), "previewAgrees",
                    "The refusal of a seat that is not to move");
    }
}

// The game goes on without the seat. Then the others resign too, and it ends with one left.
void check_resignation(struct trial *trial, int seat)
{
    const void *state = trial->state;
    do {
        struct outcome outcome = trial_resign(trial, state, seat);
        state = outcome.state;
        check_seats(trial, state);
        check_events(trial, outcome.events);
        check_encoding(trial, state);
        for (int i = 0; i < STEPS_AFTER_RESIGNATION && trial_to_move(trial, state); i++) {
            int mover = trial_pick_seat(trial, trial_to_move(trial, state));
            EXPECT(trial, mover != seat, "resignationLeaves", "Seat %d resigned, and is to move.",
                   seat);
            union action_space action = trial_sample(trial, state, mover);
            state = trial_play(trial, state, mover, &action, "sampledActionsApply").state;
            check_seats(trial, state);
        }
        if (!trial_to_move(trial, state))
            return;
        seat = trial_pick_seat(trial, trial_playing(trial, state));
    } while (__builtin_popcount(trial_playing(trial, state)) > 1);
    trial_breach(trial, "resignationLeaves", "The game goes on with one seat left.");
}
