#include "games/mythotopia/rules/war.h"

static inline void add_part(struct side *side, enum strength_part part, int strength)
{
    side->parts[part] += strength;
    side->strength += strength;
}

static inline void count_forces(const struct myth_setup *setup, const struct player *player,
                                int province, struct side *side)
{
    add_part(side, PART_ARMIES, player->armies[province]);
    add_part(side, PART_MERCENARIES, player->mercenaries[province]);
    SET_EACH (sea, setup->world.provinces[province].seas)
        add_part(side, PART_SHIPS, player->ships[sea] * setup->amounts.ship_strength);
    side->has_hero = set_has(player->hero_wars, province);
}

// Inline, so that myth_defence is spared the parts.
static inline struct side defender(const struct myth_setup *setup, const struct state *state,
                                   int province)
{
    const struct amounts *amounts = &setup->amounts;
    const struct province *land = &setup->world.provinces[province];
    struct side side = {.seat = owner_of(state, province)};
    if (side.seat == NONE) {
        add_part(&side, PART_NEUTRAL, land->strength);
    } else {
        const struct player *owner = &state->players[side.seat];
        count_forces(setup, owner, province, &side);
        if (land->rugged)
            add_part(&side, PART_RUGGED, amounts->rugged_defence);
        if (set_has(state->castles, province))
            add_part(&side, PART_CASTLE, amounts->castle_defence);
        if (has_in_reserve(owner, CARD_LIMES))
            add_part(&side, PART_LIMES, amounts->limes_strength);
    }
    if (set_has(state->citadels, province))
        add_part(&side, PART_CITADEL, amounts->citadel_defence);
    if (set_has(state->dragons, province))
        add_part(&side, PART_DRAGON, amounts->dragon_defence);
    return side;
}

int myth_defence(const struct myth_setup *setup, const struct state *state, int province)
{
    return defender(setup, state, province).strength;
}

static struct side attacker(const struct myth_setup *setup, const struct state *state, int province,
                            int seat)
{
    const struct player *player = &state->players[seat];
    struct side side = {.seat = seat};
    count_forces(setup, player, province, &side);
    if (has_in_reserve(player, CARD_CAVALRY))
        add_part(&side, PART_CAVALRY, setup->amounts.cavalry_strength);
    return side;
}

static bool is_stronger(const struct side *side, const struct side *other)
{
    if (side->strength != other->strength)
        return side->strength > other->strength;
    return side->has_hero && !other->has_hero;
}

// An attacker wins only if stronger than every other side; the owner, if no attacker is stronger.
static int find_winner(const struct war *war)
{
    const struct side *strongest = &war->sides[0];
    bool tied = false;
    for (const struct side *side = war->sides + 1; side < war->sides + war->side_count; side++) {
        if (is_stronger(side, strongest)) {
            strongest = side;
            tied = false;
        } else if (!is_stronger(strongest, side)) {
            tied = true;
        }
    }
    return tied && strongest != &war->sides[0] ? NONE : strongest->seat;
}

void myth_assess_war(const struct myth_setup *setup, const struct state *state, int province,
                     struct war *war)
{
    war->sides[0] = defender(setup, state, province);
    war->side_count = 1;
    for (int seat = 0; seat < setup->seat_count; seat++) {
        if (set_has(state->players[seat].attacks, province))
            war->sides[war->side_count++] = attacker(setup, state, province, seat);
    }
    war->winner = find_winner(war);
}

bool myth_require_in_war(const struct move *move)
{
    int province = move->action->province;
    if (!set_has(provinces_at_war(move->state), province))
        return refuse(move, "noWar", "There is no war in %s.", target_name(move));
    if (!set_has(footholds_of(move->player), province))
        return refuse(move, "notInWar", "You are not in the war in %s.", target_name(move));
    return true;
}

bool myth_require_winning(const struct move *move)
{
    struct war war;
    if (!myth_require_in_war(move))
        return false;
    myth_assess_war(move->setup, move->state, move->action->province, &war);
    if (war.winner == move->seat)
        return true;
    int own = 0;
    int opposed = 0;
    for (const struct side *side = war.sides; side < war.sides + war.side_count; side++) {
        if (side->seat == move->seat)
            own = side->strength;
        else if (side->strength > opposed)
            opposed = side->strength;
    }
    return refuse(move, "notWinning",
                  "You would not win the war in %s: your strength is %d against %d%s.",
                  target_name(move), own, opposed, own == opposed ? ", and you need more" : "");
}

static void disband(struct player *player, int province)
{
    player->mercenaries[province] = 0;
    set_remove(&player->hero_wars, province);
    set_remove(&player->attacks, province);
}

void myth_send_home(struct player *player, int province)
{
    player->stock.armies += player->armies[province];
    player->armies[province] = 0;
    disband(player, province);
}

// The attackers go home. The owner's armies stay.
static void make_peace(struct myth_game *game, int province)
{
    for (int seat = 0; seat < game->setup->seat_count; seat++) {
        struct player *player = player_at(game, seat);
        if (set_has(player->provinces, province))
            disband(player, province);
        else
            myth_send_home(player, province);
    }
}

static void reward_conquest(struct myth_game *game, int province, int winner, bool from_rival)
{
    struct state *state = game->state;
    if (from_rival)
        myth_take_counter(game, winner, VICTORY_SPOILS);
    if (set_has(state->citadels, province) && !from_rival)
        myth_take_counter(game, winner, VICTORY_CITADEL);
    if (set_has(state->dragons, province))
        myth_take_counter(game, winner, VICTORY_DRAGONS);
    if (set_has(state->runestones, province))
        myth_take_counter(game, winner, VICTORY_RUNESTONES);
    set_remove(&state->dragons, province);
    set_remove(&state->runestones, province);
}

static void conquer(struct myth_game *game, int province, int winner, int loser)
{
    if (loser != NONE) {
        struct player *player = player_at(game, loser);
        myth_send_home(player, province);
        myth_lose_cards(player, set_of(province));
        set_remove(&player->provinces, province);
        set_remove(&game->state->cities, province);
    }
    set_add(&player_at(game, winner)->provinces, province);
    set_add(&player_at(game, winner)->piles[PILE_DISCARDS], province);
    game->effects->revealed = true; // the sizes of the loser's piles show where the card was
    reward_conquest(game, province, winner, loser != NONE);
}

void myth_settle_war(struct myth_game *game, int province, int winner)
{
    int owner = owner_of(game->state, province);
    EFFECTS_ADD(game->effects, EVENT_WAR_ENDED, winner, province, owner, winner != owner);
    make_peace(game, province);
    if (winner != owner)
        conquer(game, province, winner, owner);
    else if (owner != NONE)
        myth_take_counter(game, owner, VICTORY_DEFENDER);
}

void myth_withdraw(struct myth_game *game, int seat, int province, int quantity)
{
    struct player *player = player_at(game, seat);
    int armies = quantity < player->armies[province] ? quantity : player->armies[province];
    player->stock.armies += armies;
    player->armies[province] -= (uint8_t)armies;
    player->mercenaries[province] -= (uint8_t)(quantity - armies);
    EFFECTS_ADD(game->effects, EVENT_ARMIES_REMOVED, seat, province, quantity);

    if (troops_in(player, province) > 0 || !set_has(player->attacks, province))
        return;
    disband(player, province);
    if (set_has(provinces_at_war(game->state), province))
        return;
    make_peace(game, province);
    EFFECTS_ADD(game->effects, EVENT_WAR_LAPSED, seat, province);
}

static bool check_end_war(struct move *move)
{
    if (!myth_require_winning(move))
        return false;
    if (!is_first_action(move))
        return refuse(move, "notFirstAction",
                      "A war can only be ended with the first action of your turn.");
    return true;
}

static void perform_end_war(struct myth_game *game, const struct move *move)
{
    myth_settle_war(game, move->action->province, move->seat);
}

const struct rule myth_end_war = {check_end_war, perform_end_war};
