// The opening deal, the draft that may follow it, and dealing the secrets again.
#include "games/mythotopia/rules/move.h"

enum {
    FOURTH_SEAT = 3
};

// Takes them out of `members`.
static struct set deal_from(struct rng *rng, struct set *members, int count)
{
    struct set dealt = myth_pick(rng, *members, count);
    *members = set_minus(*members, dealt);
    return dealt;
}

// Where the card's markers are kept, or NULL if it puts none on the map.
static struct set *markers_of(struct state *state, int victory)
{
    if (victory == VICTORY_CITADEL)
        return &state->citadels;
    if (victory == VICTORY_DRAGONS)
        return &state->dragons;
    return victory == VICTORY_RUNESTONES ? &state->runestones : NULL;
}

static bool map_supports(const struct myth_game *game, int victory, struct set unmarked)
{
    const struct myth_setup *setup = game->setup;
    if (markers_of(game->state, victory))
        return set_count(unmarked) >= setup->victories[victory].count;
    if (victory == VICTORY_ISLES)
        return !set_is_empty(setup->world.islands[ISLAND_SMALLER]);
    return victory != VICTORY_SEAS || setup->world.sea_count >= setup->amounts.seas_to_master;
}

static void draw_victory_cards(struct myth_game *game, struct set neutral)
{
    const struct myth_setup *setup = game->setup;
    struct state *state = game->state;
    state->victories = set_below(FIRST_VARIABLE_VICTORY);
    struct set undrawn = set_minus(set_below(VICTORY_COUNT), state->victories);
    int wanted = setup->amounts.variable_victories;
    while (wanted > 0 && !set_is_empty(undrawn)) {
        int victory = set_first(deal_from(&state->rng, &undrawn, 1));
        struct set *markers = markers_of(state, victory);
        if (!map_supports(game, victory, neutral))
            continue;
        if (markers)
            *markers = deal_from(&state->rng, &neutral, setup->victories[victory].count);
        set_add(&state->victories, victory);
        wanted--;
    }
    SET_EACH (victory, state->victories)
        state->counters[victory] = all_counters(setup, victory);
}

static void begin_play(struct myth_game *game)
{
    const struct amounts *amounts = &game->setup->amounts;
    myth_change_phase(game, PHASE_PLAY);
    for (int seat = 0; seat < game->setup->seat_count; seat++)
        myth_draw(game, seat, seat == FOURTH_SEAT ? amounts->fourth_seat_hand : amounts->hand);
    myth_start_turn(game, __builtin_ctz(myth_seats_playing(game->setup, game->state)));
}

void myth_start(const void *any_setup, const struct seed *seed, void *any_state)
{
    const struct myth_setup *setup = any_setup;
    struct state *state = any_state;
    const struct amounts *amounts = &setup->amounts;
    struct myth_game game = {setup, state, &(struct effects){0}, NULL};
    memset(state, 0, sizeof *state);
    state->rng.key = *seed;
    state->phase = PHASE_DRAFT;
    state->round = 1;

    struct set neutral = setup->provinces;
    for (int seat = 0; seat < setup->seat_count; seat++) {
        struct player *player = &state->players[seat];
        player->provinces = deal_from(&state->rng, &neutral, provinces_dealt(setup));
        player->piles[PILE_DECK] = set_union(player->provinces, start_cards());
        player->stock = (struct forces){amounts->stock_armies, amounts->stock_ships};
        player->pool = (struct forces){amounts->pool_armies, amounts->pool_ships};
    }
    state->display = myth_pick(&state->rng, improvement_cards(), amounts->display);
    draw_victory_cards(&game, neutral);
    if (setup->opening == OPENING_DEAL)
        begin_play(&game);
}

void myth_finish_draft_if_ready(struct myth_game *game)
{
    if (myth_seats_to_move(game->setup, game->state))
        return;
    game->effects->revealed = true;
    if (game->forecast)
        return; // what follows would show the others' choices
    for (int seat = 0; seat < game->setup->seat_count; seat++) {
        struct player *player = player_at(game, seat);
        if (!has_returned(player))
            continue;
        report_set(game->effects, EVENT_PROVINCES_RETURNED, seat, player->returning);
        myth_lose_cards(player, player->returning);
        player->provinces = set_minus(player->provinces, player->returning);
        player->returning = EMPTY_SET;
    }
    begin_play(game);
}

static bool check_return_provinces(struct move *move)
{
    int extra = move->setup->amounts.draft_extra;
    int count = set_count(move->action->chosen);
    if (count != extra)
        return refuse(move, "wrongCount", "Return exactly %d provinces, not %d.", extra, count);
    SET_EACH (province, move->action->chosen) {
        if (!myth_require_own(move, province))
            return false;
    }
    return true;
}

static void perform_return_provinces(struct myth_game *game, const struct move *move)
{
    player_at(game, move->seat)->returning = move->action->chosen;
    report_set(game->effects, EVENT_PROVINCES_CHOSEN, move->seat, move->action->chosen);
    game->effects->sealed = game->effects->ended_turn = true;
    myth_finish_draft_if_ready(game);
}

const struct rule myth_return_provinces = {check_return_provinces, perform_return_provinces};

// Each hidden pile keeps its size, which is all that others see of it.
static void redeal_player(struct rng *rng, struct player *player)
{
    struct set hidden = set_minus(all_cards_of(player), player->piles[PILE_RESERVE]);
    for (int pile = 0; pile < PILE_RESERVE; pile++)
        player->piles[pile] = deal_from(rng, &hidden, set_count(player->piles[pile]));
    player->returning = myth_pick(rng, player->provinces, set_count(player->returning));
}

void myth_redeal(const void *any_setup, void *any_state, seat_set knowers, const struct seed *seed)
{
    const struct myth_setup *setup = any_setup;
    struct state *state = any_state;
    state->rng = (struct rng){.key = *seed};
    for (int seat = 0; seat < setup->seat_count; seat++) {
        if (!seat_in(knowers, seat))
            redeal_player(&state->rng, &state->players[seat]);
    }
}
