// A game of Zoo that a test arranges by hand. JSON is written with ' for ", and cells as [q,r].
#pragma once

#include "common/referee.h"
#include "games/zoo/rules/rules.h"
#include "games/zoo/rules/zoo.h"
#include "tests/unit/support/test.h"

struct fixture {
    struct rules rules;
    const struct zoo_setup *setup;
    struct state state;
    struct buffer events; // of the last action
    struct effects effects;
    struct buffer text;
    struct error error;
};

// One for each test, which runs in a process of its own.
extern struct fixture table;
// Seat 0's.
extern struct zoo *const mine;

// Hands are empty, and each row is Animals, Cards, Sponsors, Association, Build.
void start_game(int seat_count, const char *options);
// The same, on a board of one's own.
void start_game_on(const struct map_document *map, int seat_count, const char *options);

// Arranging, which gives no bonuses. Keys are separated by spaces.
void give(int seat, const char *keys);
void sponsor(const char *key);
void build(const char *building, const char *cells);
// Into the newest building.
void house(const char *key);
void upgrade(enum action_card card);
void put_in_slot(enum action_card card, int slot);

// These play for the first seat that is to move. After each action, the state is stored and read
// back, so every test also shows that nothing is lost between two decisions.
__attribute__((format(printf, 1, 2))) void play(const char *format, ...);
void play_as(int seat, const char *action);
// The code of a refusal, which must come.
const char *refusal_of(const char *action);
void choose(enum action_card card, int slot);
void take_token(void);
void resign(int seat);

#define PLACE(building, cells) "{'action':'place','building':'" building "','cells':[" cells "]}"
#define PLAY_ANIMAL(card, cell) "{'action':'playAnimal','card':'" card "','cell':" cell "}"
#define WITH_CARD(action, card) "{'action':'" action "','card':'" card "'}"
#define PLAIN(action) "{'action':'" action "'}"
#define UNIVERSITY(key) "{'action':'university','university':'" key "'}"
#define PROJECT(class) "{'action':'project','class':'" class "'}"
#define REWARD(key) "{'action':'reward','reward':'" key "'}"

#define assert_refused(action, code) ck_assert_str_eq(refusal_of(action), code)

struct result game_result(void);
// These last until the next call.
const char *legal(enum action_kind kind);
// The decisions, newest first, as in "freeKiosk action".
const char *pending(void);
const char *state_for(int viewer);
const char *events_for(int viewer);
const char *preview_of(const char *action);
