// Between a call and its game: loading it, the route's access rule, changing it, and replying.
#pragma once

#include "server/api/games/game_json.h"

// `invite` is the code from the table's link, or NULL.
bool game_is_visible(const struct game *game, const char *user_id, bool is_admin,
                     const char *invite);

// Gives the call a reference, in place of the game it had, and chooses its seat there.
void call_take_game(struct call *call, struct game *game);
// Sets call->game, with no check of who may see it, and goes on with `next`.
bool call_read_game(struct call *call, const char *id, call_step *next);
// The same for the path's game, under the route's access rule.
bool call_load_game(struct call *call, call_step *next);

// Refuses a player whose If-Match is out of date. call_change_game does this by itself.
bool call_check_fresh(struct call *call, const struct game *game);

// Queues a change to the call's game, and replies with the result. By the time that `decide` runs,
// the access rule has been checked again, and call->seat chosen anew. It refuses in call->error.
bool call_change_game(struct call *call, bool (*decide)(struct call *call, struct draft *draft));
// The same for a game that may not exist yet; a NULL id makes a new one. Goes on with `next`.
bool call_create_game(struct call *call, const char *id, int status,
                      bool (*decide)(struct call *call, struct draft *draft), call_step *next);

// Replaces call->game by the version that ?version= names, if any, and goes on with `next`.
bool call_go_to_version(struct call *call, call_step *next);

struct game_view call_view(const struct call *call);
bool call_reply_game(struct call *call, int status);
