// What a change reports. The numbers are stored: only add at the end. forms.c has their values.
#pragma once

#include "games/mythotopia/rules/setup.h"

enum event_type {
    EVENT_PAID,
    EVENT_INVADED,
    EVENT_ARMIES_PLACED,
    EVENT_ARMIES_REMOVED,
    EVENT_SHIPS_PLACED,
    EVENT_SHIPS_REMOVED,
    EVENT_WAR_ENDED,
    EVENT_WAR_LAPSED,
    EVENT_BOUGHT,
    EVENT_DRAFTED,
    EVENT_RESERVED,
    EVENT_DISCARDED,
    EVENT_CARDS_REMOVED,
    EVENT_DREW,
    EVENT_SHUFFLED,
    EVENT_BUILT,
    EVENT_CARD_PLAYED,
    EVENT_CARD_TAKEN,
    EVENT_CARD_EXPIRED,
    EVENT_SCORED,
    EVENT_PASSED,
    EVENT_TURN_ENDED,
    EVENT_TURN_STARTED,
    EVENT_PROVINCES_CHOSEN,
    EVENT_PROVINCES_RETURNED,
    EVENT_PHASE_CHANGED,
    EVENT_SEAT_OUT,
    EVENT_END_CLAIMED,
    EVENT_FINAL_SCORES,
    EVENT_TYPE_COUNT
};

// An event whose values are cards or provinces, if any.
static inline void report_set(struct effects *effects, enum event_type type, int seat,
                              struct set members)
{
    int values[SET_CAPACITY];
    if (effects->events)
        effects_add(effects, (int)type, seat, values, set_list(members, values));
}

static inline void report_plain(struct effects *effects, enum event_type type, int seat)
{
    effects_add(effects, (int)type, seat, NULL, 0);
}
