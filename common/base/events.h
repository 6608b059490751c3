// What a change did, as a list of small records. They are stored as they are, secrets included;
// a ruleset's write_event decides what each viewer is told.
#pragma once

#include "common/base/codec.h"

enum {
    EVENT_VALUES_MAX = 64
};

struct event {
    int type; // the ruleset's own number; it is stored, so it never changes meaning
    int seat; // -1 for none
    int count;
    int values[EVENT_VALUES_MAX]; // zero past `count`
};

struct effects {
    struct buffer *events; // NULL when nobody will read them, as in a playout
    bool revealed;         // a draw, a shuffle, a coin or a secret shown: it cannot be undone
    // It answers what several seats were asked at once, and shows them nothing until all are in.
    // Till then it can be taken back, and the others' answers must do without it.
    bool sealed;
    bool ended_turn; // if the seat that acted is to move again, that is a new turn on its clock
};

void effects_add(struct effects *effects, int type, int seat, const int *values, int count);

// EFFECTS_ADD(effects, EVENT_BUILT, seat, province, structure): one value or more.
#define EFFECTS_ADD(effects, type, seat, ...)                    \
    effects_add(effects, type, seat, (const int[]){__VA_ARGS__}, \
                (int)(sizeof((const int[]){__VA_ARGS__}) / sizeof(int)))

// False at the end of the list, or where it is damaged.
bool events_next(struct decoder *in, struct event *event);
