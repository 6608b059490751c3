#include <sodium.h>

#include "common/base/memory.h"
#include "server/play/tables.h"
#include "server/runtime/text.h"

void rematch_make_id(const struct game *old, char id[ID_SIZE])
{
    // The seed is secret, so the id cannot be guessed.
    struct bytes parts[] = {
        text_bytes(old->table.id),
        {(const char *)&old->table.seed, sizeof old->table.seed},
        {(const char *)&old->version, sizeof old->version},
    };
    char digest[DIGEST_SIZE];
    digest_parts(digest, parts, COUNT_OF(parts));
    text_copy(id, ID_SIZE, digest);
}

static struct seat seat_again(const struct seat *old, const struct user *user)
{
    if (old->kind == SEAT_BOT)
        return *old;
    if (text_equal(old->user_id, user->id)) {
        struct seat own = seat_for_user(user, SEAT_HUMAN);
        TEXT_COPY(own.nickname, old->nickname);
        return own;
    }
    struct seat seat = old->deleted || old->banned ? (struct seat){0} : *old;
    seat.kind = SEAT_INVITE;
    seat.reserved = true;
    return seat;
}

static bool is_at_table(const struct game *game, const char *user_id)
{
    return game_seats_of(game, user_id) || game_invitations_of(game, user_id);
}

bool rematch_has_room(const struct game *offered, const char *user_id, bool was_put_out)
{
    if (offered->progress.status != GAME_OPEN)
        return offered->progress.status != GAME_ABORTED && game_seats_of(offered, user_id);
    return is_at_table(offered, user_id) ||
           (!was_put_out && table_seat_for_link(&offered->table) >= 0);
}

// To a seat that has been given up.
static void invite_again(struct draft *draft, const struct seat *invitee)
{
    struct game *game = draft->game;
    int index = table_seat_for_link(&game->table);
    if (index < 0 || invitee->kind != SEAT_INVITE || !invitee->user_id[0] ||
        is_at_table(game, invitee->user_id) || game->progress.status != GAME_OPEN)
        return;
    draft_replace_occupant(draft, index, invitee);
    draft_record(draft, ENTRY_SEAT_CHANGED, index);
}

static bool come_to_table(struct draft *draft, const struct game *old, const struct user *user,
                          struct error *error)
{
    if (!game_seats_of(draft->game, user->id)) {
        struct seat own = seat_for_user(user, SEAT_INVITE);
        invite_again(draft, &own);
        return table_join(draft, user, NULL, error);
    }
    // Only the host invites, since it may be they who put the other out.
    if (!text_equal(draft->game->table.host_id, user->id))
        return true;
    for (int i = 0; i < old->table.seat_count; i++) {
        struct seat other = seat_again(&old->table.seats[i], user);
        invite_again(draft, &other);
    }
    return true;
}

bool rematch_open_or_join(struct draft *draft, const struct game *old, struct setup *setup,
                          const struct user *user, struct error *error)
{
    if (draft->before)
        return come_to_table(draft, old, user, error);
    struct table plan = old->table;
    plan.host_gone = plan.held = plan.has_replacement = false;
    plan.rematch_id[0] = '\0';
    randombytes_buf(&plan.seed, sizeof plan.seed);
    // Moved round by one, so that someone else starts.
    for (int i = 0; i < plan.seat_count; i++)
        plan.seats[i] = seat_again(&old->table.seats[(i + 1) % plan.seat_count], user);
    return table_open(draft, &plan, setup, error);
}

void rematch_link(struct draft *draft, int seat, const char *id)
{
    if (text_equal(draft->game->table.rematch_id, id))
        return;
    TEXT_COPY(draft->game->table.rematch_id, id);
    draft->commit.table_changed = true;
    draft_record(draft, ENTRY_REMATCH, seat);
}
