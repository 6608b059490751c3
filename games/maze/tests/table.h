// A game of Maze on a square board that is drawn in text, a character a node:
// S start, E end, $ treasure spot, # wall, and - or | for a wall on the border to the right or
// below. The rim is not drawn, so the first character is the node (1, 1).
#pragma once

#include "common/referee.h"
#include "games/maze/rules/game.h"
#include "games/maze/rules/maze.h"
#include "tests/unit/support/test.h"

#define ROWS(...) ((const char *const[]){__VA_ARGS__, NULL})

struct fixture {
    struct rules rules;
    const struct maze_setup *setup;
    struct state state;
    struct buffer events; // of the last action
    struct buffer text;
    struct error error;
};

// One for each test, which runs in a process of its own.
extern struct fixture table;

struct board *draw_board(const char *const *rows);
void start_game(int seat_count, const char *const *rows);
int corner_of(const struct board *board, int x, int y);
int node_at(int x, int y);
// Puts the treasure on these spots and no other. The list ends with NOWHERE.
void put_treasure(const int *nodes);

// For the seat that is to move. A refusal is in table.error.
bool try_action(struct action action);
// Plays letters, which must all be allowed: N, E, S and W to step, and . to end the turn.
void play(const char *moves);
// The code of the refusal of one such step.
const char *refusal_of(char direction);
void resign(int seat);

struct result game_result(void);
// These last until the next call.
const char *state_for(int viewer);
const char *events_for(int viewer);
const char *setup_for(int viewer);
