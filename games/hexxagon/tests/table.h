// A game to test on, played through ruleset.h. Each test has a process, and so a table, of its own.
#pragma once

#include "common/board/board.h"
#include "common/bots/bot.h"
#include "games/hexxagon/rules/setup.h"
#include "tests/unit/support/test.h"

extern struct fixture {
    struct rules rules;
    struct state state;
    struct buffer events; // of the last move
    struct buffer text;
    struct error error;
} table;

// In all JSON here, ' stands for ".
bool try_start(int seat_count, const char *options);
void start(int seat_count, const char *options);
void start_fen(const char *fen);
// These two free the board.
bool try_start_on(struct board *board, int seat_count);
void start_on(struct board *board, int seat_count);
// So many hexes in a line, named "0,0", "1,0" and so on: a digit is a seat's piece, and - a hole.
struct board *row_of(const char *cells);

// For the seat to move. Gives the refusal's code, or "" if the action was played.
const char *attempt(const char *action);
void clone_to(const char *to);
void jump(const char *from, const char *to);
void pass(void);
void resign(int seat);
void play_bot(enum bot_level level, int64_t nodes, struct quick_rng *rng);

// Each is valid until the next of them is called.
const char *fen_now(void);
const char *events_now(void);
// "noMoves: 0 1 with 3 3", for the reason, winners and scores; or "" while the game goes on.
const char *result_now(void);
