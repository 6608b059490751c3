// A game of Doomball, set up and played in words. A cell is its row and then its column.
//
//     begin("=22", "spearmen 22", "troll 32");
//     play("attack 32 22 HHTT");
//     assert_board("spearmen 22 hits:2 | troll 32");
//
// Even columns sit lower, so 22 has 12 above it, 21 and 23 on its upper diagonals, 31 and 33 on its
// lower ones, and 32 below it.
#pragma once

#include "common/base/memory.h"
#include "common/referee.h"
#include "games/doomball/rules/doomball.h"
#include "games/doomball/rules/view.h"
#include "tests/unit/support/test.h"

struct fixture {
    struct rules rules;
    struct doom_setup *setup;
    struct state state;
    struct effects effects; // of the last action
    struct buffer events;
    struct buffer text;
    struct error error;
};

// One for each test, which runs in a process of its own.
extern struct fixture table;

// `scenario` is a file, or NULL for the presets.
void start_game(const char *options, const char *scenario);
// A battle in the attacker's turn, who is seat 0. `ground` has words such as "#22" for terrain and
// "*22" for the artifact, which otherwise lies out of the way. Units are parted by commas.
void begin(const char *ground, const char *defenders, const char *attackers);

// "move 32 22", "reload 32" or "endTurn", parted by "; ". Each ends with all the coins that it is
// to toss, as H and T.
void play(const char *actions);
// As JSON, with the game's own coins. A refusal is in table.error.
bool try_json(int seat, const char *json);
const char *refusal_of(const char *words);
// Until that phase, or the end of the match.
void play_defaults_until(enum phase phase);

// These last until the next call.
// The defenders, then the attackers, by cell. A carrier has a star.
const char *board_in_words(void);
// The `to` of each listed action of that kind by the unit.
const char *choices(enum action_kind kind, const char *from);
const char *preview_of(const char *words);
const char *state_for(int viewer);
const char *events_for(int viewer);
// "attacker artifact", or "" while the match goes on.
const char *outcome(void);

#define assert_board(words) ck_assert_str_eq(board_in_words(), words)
#define assert_refused(action, code) ck_assert_str_eq(refusal_of(action), code)
#define assert_told(part) assert_contains(events_for(VIEWER_SPECTATOR), part)
