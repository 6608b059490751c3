// What a change did, as a list of small records. They are stored as they are, secrets included;
// the game's forms (forms.h) decide what each viewer is told.
#pragma once

#include <limits.h>

#include "common/base/codec.h"

// It points into the list that it was read from. So it has no most values, and however damaged it
// is, it costs no more than its stored bytes.
struct event {
    int type;  // the ruleset's own number; it is stored, so it never changes meaning
    int seat;  // -1 for none
    int count; // of the values that are left
    struct bytes values;
};

struct effects {
    struct buffer *events; // NULL when nobody will read them, as in a playout
    bool revealed;         // a draw, a shuffle, a coin or a secret shown: it cannot be undone
    // It answers what several seats were asked at once, and shows them nothing until all are in.
    // Till then it can be taken back, and the others' answers must do without it.
    bool sealed;
    bool ended_turn; // if the seat that acted is to move again, that is a new turn on its clock
    bool discloses;  // it tells of a secret on purpose, as by naming a drawn card's colour
    struct buffer
        *secret_read; // may be NULL. Gets the last line at which a script read a hidden item
    uint32_t luck;    // a hash of the numbers that a script has drawn for all to see
    bool was_slow;    // too slow to be replayed among many others, or tried on many deals
};

void effects_add(struct effects *effects, int type, int seat, const int *values, int count);

// EFFECTS_ADD(effects, EVENT_BUILT, seat, province, structure): one value or more.
#define EFFECTS_ADD(effects, type, seat, ...)                    \
    effects_add(effects, type, seat, (const int[]){__VA_ARGS__}, \
                (int)(sizeof((const int[]){__VA_ARGS__}) / sizeof(int)))

// The values of an event that has text in it, in any order. A text is its length, and then its
// bytes.
struct event_values {
    struct buffer numbers; // of int
};

void event_put(struct event_values *values, int value);
void event_put_text(struct event_values *values, const char *text);
// Frees the values.
void effects_add_values(struct effects *effects, int type, int seat, struct event_values *values);

// False at the end of the list, or where it is damaged.
bool events_next(struct decoder *in, struct event *event);

// The first of the values that are left, or 0.
static inline int event_take(struct event *event)
{
    if (event->count == 0)
        return 0;
    struct decoder in = {.rest = event->values};
    int value = (int)decode_int(&in, INT_MIN, INT_MAX);
    event->values = in.rest;
    event->count--;
    return value;
}

// Without taking it.
int event_value(const struct event *event, int index);
// Appends it to `text`, unchecked. False if it is cut short.
bool event_take_text(struct event *event, struct buffer *text);
