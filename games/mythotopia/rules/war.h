// The strength of each side in a war, who would win it, and how it ends.
#pragma once

#include "games/mythotopia/rules/move.h"

enum strength_part {
    PART_NEUTRAL,
    PART_ARMIES,
    PART_MERCENARIES,
    PART_SHIPS,
    PART_RUGGED,
    PART_CASTLE,
    PART_CITADEL,
    PART_DRAGON,
    PART_CAVALRY,
    PART_LIMES,
    PART_COUNT
};

struct side {
    int seat; // NONE for a neutral province
    int strength;
    int parts[PART_COUNT];
    int has_hero;
};

struct war {
    int winner; // the seat that could end it now, or NONE
    int side_count;
    struct side sides[PLAYERS_MAX + 1]; // the defender first
};

// Whether or not the province is at war.
int myth_defence(const struct myth_setup *setup, const struct state *state, int province);
void myth_assess_war(const struct myth_setup *setup, const struct state *state, int province,
                     struct war *war);

// These are about the action's province.
bool myth_require_in_war(const struct move *move);
bool myth_require_winning(const struct move *move);

// `winner` is the owner, or NONE for a neutral one, if the province holds out.
void myth_settle_war(struct myth_game *game, int province, int winner);
// The seat's own armies leave first, then its mercenaries. With none left, an attacker is out.
void myth_withdraw(struct myth_game *game, int seat, int province, int quantity);
// All that the seat has in the province goes home, with no event.
void myth_send_home(struct player *player, int province);
