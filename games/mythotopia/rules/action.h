// An action. forms.c has its JSON.
#pragma once

#include "games/mythotopia/rules/setup.h"

enum action_kind {
    ACTION_INVADE,
    ACTION_PLACE_ARMIES,
    ACTION_REMOVE_ARMIES,
    ACTION_PLACE_SHIPS,
    ACTION_REMOVE_SHIPS,
    ACTION_END_WAR,
    ACTION_BUY,
    ACTION_DRAFT,
    ACTION_RESERVE,
    ACTION_DISCARD,
    ACTION_REMOVE_CARDS,
    ACTION_BUILD,
    ACTION_PLAY_CARD,
    ACTION_PATRONAGE,
    ACTION_PASS,
    ACTION_END_TURN,
    ACTION_END_GAME,
    ACTION_RETURN_PROVINCES,
    ACTION_KIND_COUNT
};

enum structure {
    STRUCTURE_CITY,
    STRUCTURE_CASTLE,
    STRUCTURE_ROAD,
    STRUCTURE_COUNT
};

// A field that the action does not have is NONE, or an empty set.
struct action {
    int kind;
    int structure;
    int card;
    int province;
    int to;
    int sea;
    int rival;
    int take;
    int armies;
    int ships;
    int from;
    int quantity;
    struct set cards_used;
    struct set chosen; // "cards" or "provinces"
};

// clang-format off
#define BLANK_ACTION(kind) \
    {kind, NONE, NONE, NONE, NONE, NONE, NONE, NONE, NONE, NONE, NONE, NONE, {{0}}, {{0}}}
// clang-format on

static inline struct action blank_action(int kind)
{
    return (struct action)BLANK_ACTION(kind);
}

// forms.c
extern const struct forms myth_forms;
extern const char *const myth_structure_keys[]; // ends with NULL
