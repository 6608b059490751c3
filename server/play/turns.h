// Changes to a game that is under way.
#pragma once

#include "server/play/draft.h"

// Refuses if the game is not under way, or is paused or held.
bool turn_check_playable(const struct game *game, struct error *error);

bool turn_act(struct draft *draft, int seat, const struct cJSON *json, struct error *error);
// Plays the default action.
bool turn_pass(struct draft *draft, int seat, struct error *error);
bool turn_resign(struct draft *draft, int seat, struct error *error);
// Ends the absence of seats that have missed a deadline, and takes them back from any bot.
bool turn_reclaim(struct draft *draft, seat_set seats, struct error *error);
// A game is paused while all who play it want that. Anyone may end the pause, or turn it down.
bool turn_vote_on_pause(struct draft *draft, seat_set seats, bool paused, struct error *error);
