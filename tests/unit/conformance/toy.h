// A small card game with faults that can be switched on, to show that each check can fail.
// A seat holds two of the cards 1 to 12. On its turn it passes, or plays one face down, scores if
// it is odd, and draws. The card that was played goes back into the deck, which is shuffled.
#pragma once

#include "common/ruleset.h"

enum toy_fault {
    TOY_SOUND,
    TOY_REFERENCE_IS_MALFORMED,
    TOY_OPTION_IS_UNUSABLE,
    TOY_DEFINITION_VARIES,
    TOY_START_LEAVES_A_FIELD,
    TOY_IGNORES_PART_OF_THE_SEED,
    TOY_LOSES_A_CARD,
    TOY_NEVER_ENDS,
    TOY_LISTS_AN_ILLEGAL_ACTION,
    TOY_LISTS_NOTHING,
    TOY_LISTS_A_REPEAT,
    TOY_LIST_OMITS_A_KIND,
    TOY_LIST_IGNORES_THE_KIND,
    TOY_LIST_IGNORES_A_STOP,
    TOY_LISTS_OUT_OF_TURN,
    TOY_ACTS_OUT_OF_TURN,
    TOY_SAMPLE_IS_ILLEGAL,
    TOY_DEFAULT_IS_ILLEGAL,
    TOY_DEFAULT_STALLS,
    TOY_PARSES_ANOTHER_CARD,
    TOY_ALLOWS_UNKNOWN_FIELDS,
    TOY_ACCEPTS_ANY_CARD,
    TOY_NEEDS_ITS_EVENTS,
    TOY_REFUSAL_CHANGES_THE_STATE,
    TOY_REFUSAL_HAS_EFFECTS,
    TOY_REFUSAL_HAS_NO_REASON,
    TOY_PREVIEW_NEVER_REFUSES,
    TOY_EVENT_HAS_NO_TYPE,
    TOY_EVENT_TRUSTS_ITS_NUMBERS,
    TOY_VIEW_SHOWS_ALL_HANDS,
    TOY_LIST_FOLLOWS_THE_DECK,
    TOY_SAMPLE_FOLLOWS_THE_DECK,
    TOY_REFUSAL_NAMES_THE_TOP_CARD,
    TOY_PREVIEW_NAMES_THE_TOP_CARD,
    TOY_EVENT_SHOWS_THE_DRAW,
    TOY_EVENT_SHOWS_THE_PLAY,
    TOY_ACTION_SHOWS_THE_PLAY,
    TOY_DRAW_IS_NOT_REPORTED,
    TOY_REDEAL_KEEPS_THE_SEED,
    TOY_ENCODING_OMITS_THE_SCORES,
    TOY_ENCODING_OMITS_THE_RNG_POSITION,
    TOY_DECODES_ANY_LENGTH,
    TOY_IGNORES_A_RESIGNATION,
    TOY_RESIGNED_SEAT_MOVES,
    TOY_RESIGNED_SEAT_WINS,
    TOY_FAULT_COUNT
};

// Each test is a process of its own, so it may set this and leave it.
extern enum toy_fault toy_fault;

extern const struct ruleset toy_ruleset;
