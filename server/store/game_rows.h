// Reading a game's row, for the operations that load or list games.
#pragma once

#include "server/store/games.h"
#include "server/store/job.h"

// Of `games g`.
#define GAME_COLUMNS                                                                             \
    "g.id, g.ruleset, g.rules_version, g.setup_id, g.name, g.private, g.shuffle_seats, g.rated," \
    " g.host_id, (SELECT deleted FROM users WHERE id = g.host_id), g.invite, g.rematch_id, "     \
    "g.seed,"                                                                                    \
    " g.turn_seconds, g.bank_seconds, g.increment_seconds, g.max_seconds, g.on_timeout,"         \
    " g.created_at, g.status, g.version, g.updated_at, g.due_at, g.revision, g.progress"

// The ids of the games that user $1 sits at, is invited to or hosts.
#define GAMES_OF_USER \
    "SELECT game_id FROM seats WHERE user_id = $1 UNION SELECT id FROM games WHERE host_id = $1"

// Those of them that are open or under way, found without passing over the rest.
#define LIVE_GAMES_OF_USER \
    "SELECT game_id FROM player_games WHERE user_id = $1 AND status IN ('open', 'active')"

// Whether a game has such a seat `s`. For EXISTS, PostgreSQL may read the seats of every game.
#define HAS_SEAT(game_id, test) \
    "(SELECT count(*) FROM seats s WHERE s.game_id = " game_id " AND " test ") > 0"

// Fills it in, by its id.
void setup_read(struct job *job, struct stored_setup *setup);
// For a new game, unless it is stored already. To refuse, it writes nothing.
bool setup_insert(struct job *job, const struct game_commit *commit);

// Takes GAME_COLUMNS from the current row.
void game_row_read(struct job *job, struct game_row *row);
// A query of its own, which is this.
extern const char select_seats[];
void game_row_read_seats(struct sql *sql, struct table *table);
