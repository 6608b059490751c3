#include "server/play/notices.h"

#include "common/base/memory.h"
#include "server/runtime/text.h"

// A user in several seats is told once.
static void tell(struct draft *draft, enum notice_kind kind, seat_set seats)
{
    const struct game *game = draft->game;
    struct game_commit *commit = &draft->commit;
    for (int i = 0; i < game->table.seat_count; i++) {
        const struct seat *seat = &game->table.seats[i];
        if (!seat_in(seats, i) || !seat->user_id[0] || seat->deleted ||
            (draft->actor_id && text_equal(draft->actor_id, seat->user_id)))
            continue;
        seats &= ~game_seats_of(game, seat->user_id) & ~game_invitations_of(game, seat->user_id);
        if (commit->notice_count < (int)COUNT_OF(commit->notices))
            commit->notices[commit->notice_count++] = (struct notice){kind, i};
    }
}

static seat_set newly_invited(const struct game *game, const struct game *before)
{
    seat_set seats = 0;
    for (int i = 0; i < game->table.seat_count; i++) {
        const struct seat *seat = &game->table.seats[i];
        if (seat->kind == SEAT_INVITE && !game_invitations_of(before, seat->user_id))
            seats |= seat_bit(i);
    }
    return seats;
}

static seat_set seated_people(const struct game *game)
{
    seat_set seats = 0;
    for (int i = 0; i < game->table.seat_count; i++)
        seats |= game->table.seats[i].kind == SEAT_HUMAN ? seat_bit(i) : 0;
    return seats;
}

void notices_collect(struct draft *draft)
{
    static const struct game none;
    const struct game *game = draft->game;
    const struct game *before = draft->before ? draft->before : &none;
    draft->commit.notice_delay = draft->settings->notices_delay_seconds * SECOND;
    if (game_is_over(game)) {
        if (!game_is_over(before))
            tell(draft, NOTICE_END, seated_people(game));
    } else if (game->progress.status == GAME_OPEN) {
        tell(draft, NOTICE_INVITATION, newly_invited(game, before));
    } else if (!draft->has_entry) {
        tell(draft, NOTICE_DEADLINE,
             game->progress.clocks.warned & ~before->progress.clocks.warned);
    } else if (draft->entry.kind == ENTRY_TIMEOUT) {
        tell(draft, NOTICE_OVERDUE, seat_bit(draft->entry.seat));
    } else {
        tell(draft, NOTICE_TURN,
             game_waiting_seats(game) & (draft->turns_begun | ~game_waiting_seats(before)));
    }
}
