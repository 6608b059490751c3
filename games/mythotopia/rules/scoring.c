// Points, and the counters of the victory cards.
#include "games/mythotopia/rules/move.h"

int myth_score(const struct myth_setup *setup, const struct player *player)
{
    int score = setup->amounts.province_points * set_count(player->provinces);
    for (int victory = 0; victory < VICTORY_COUNT; victory++)
        score += player->points[victory];
    return score;
}

int myth_empty_victory_cards(const struct state *state)
{
    int empty = 0;
    SET_EACH (victory, state->victories)
        empty += !has_counter(state, victory);
    return empty;
}

void myth_report_scores(struct myth_game *game, enum event_type type, int seat, const int *values,
                        int count)
{
    int all[2 + PLAYERS_MAX];
    if (!game->effects->events)
        return;
    memcpy(all, values, (size_t)count * sizeof all[0]);
    for (int i = 0; i < game->setup->seat_count; i++)
        all[count++] = myth_score(game->setup, player_at(game, i));
    effects_add(game->effects, (int)type, seat, all, count);
}

static void take_this_counter(struct myth_game *game, int seat, enum victory victory, int counter)
{
    int points = game->setup->victories[victory].points[counter];
    game->state->counters[victory] &= ~(1U << counter);
    player_at(game, seat)->points[victory] += points;
    EFFECTS_ADD(game->effects, EVENT_SCORED, seat, (int)victory, points);
}

void myth_take_counter(struct myth_game *game, int seat, enum victory victory)
{
    uint32_t counters = game->state->counters[victory];
    if (counters)
        take_this_counter(game, seat, victory, __builtin_ctz(counters));
}

static void reward_islands(struct myth_game *game, int seat)
{
    for (int island = 0; island < ISLAND_SIZE_COUNT; island++) {
        if (game->state->counters[VICTORY_ISLES] >> island & 1 &&
            set_within(game->setup->world.islands[island], player_at(game, seat)->provinces))
            take_this_counter(game, seat, VICTORY_ISLES, island);
    }
}

static bool has_most_ships(const struct myth_game *game, int seat, int sea)
{
    for (int other = 0; other < game->setup->seat_count; other++) {
        if (other != seat &&
            player_at(game, other)->ships[sea] >= player_at(game, seat)->ships[sea])
            return false;
    }
    return true;
}

static void reward_seas(struct myth_game *game, int seat)
{
    if (!has_counter(game->state, VICTORY_SEAS) || player_at(game, seat)->points[VICTORY_SEAS] > 0)
        return;
    int mastered = 0;
    for (int sea = 0; sea < game->setup->world.sea_count; sea++)
        mastered += has_most_ships(game, seat, sea);
    if (mastered >= game->setup->amounts.seas_to_master)
        myth_take_counter(game, seat, VICTORY_SEAS);
}

void myth_reward_holdings(struct myth_game *game)
{
    for (int seat = 0; seat < game->setup->seat_count; seat++) {
        reward_islands(game, seat);
        reward_seas(game, seat);
    }
}

static bool check_patronage(struct move *move)
{
    if (!set_has(move->state->victories, VICTORY_PATRONAGE))
        return refuse(move, "noCounter", "Patronage is not one of this game's victory cards.");
    if (!has_counter(move->state, VICTORY_PATRONAGE))
        return refuse(move, "noCounter", "Patronage has no counter left.");
    move->bill.terms.purpose = "Patronage";
    move->bill.terms.allows_alchemist = true;
    add_price(&move->bill, SYMBOL_GOLD, move->setup->amounts.patronage_gold);
    return true;
}

static void perform_patronage(struct myth_game *game, const struct move *move)
{
    myth_take_counter(game, move->seat, VICTORY_PATRONAGE);
}

const struct rule myth_patronage = {check_patronage, perform_patronage};
