// Zoo's setup, state and actions.
#pragma once

#include "common/game_kit.h"
#include "games/zoo/rules/cards.h"

enum {
    PLAYERS_MAX = 4,
    NOBODY = -1,
    STARTING_MONEY = 25,
    STARTING_CARDS = 4,
    HAND_LIMIT = 3,
    LIBRARY_HAND_LIMIT = 5,
    COST_A_CELL = 2,
    FULL_MAP_APPEAL = 7,
    X_TOKENS_MAX = 5,
    REPUTATION_MAX = 15,
    REPUTATION_MAX_WITH_CARDS_1 = 9,
    ROUNDS_MAX = 60,
    SOLO_ROUNDS = 27,
    SMALLEST_SET = 2,
    SET_SIZES = 3,
    PROJECT_CONSERVATION = 2,
    CAMPAIGN_REPUTATION = 2,
    REWARD_STOPS = 2, // on the conservation track
    TILES_A_STOP = 2,
    // More than can ever be pending: the action, one for each cell, two for each sponsor, three
    // upgrades and two rewards.
    DECISIONS_MAX = 1 + CELLS_MAX + CARD_GAINS_MAX * SPONSORS_MAX + 3 + REWARD_STOPS
};

// What never changes in a game.
struct zoo_setup {
    int seat_count;
    int target_score;
    int solo_appeal;
    bool skips_by_hand; // version 1: a decision is skipped when no card in the hand suits it
    struct zoo_map map;
    struct catalogue catalogue;
};

enum action_card {
    CARD_BUILD,
    CARD_ANIMALS,
    CARD_CARDS,
    CARD_SPONSORS,
    CARD_ASSOCIATION,
    SLOTS
};

enum task {
    TASK_CAMPAIGN,
    TASK_UNIVERSITY,
    TASK_PROJECT,
    TASK_COUNT
};

enum university {
    UNIVERSITY_LIBRARY,
    UNIVERSITY_SCIENCE,
    UNIVERSITY_FIELDWORK,
    UNIVERSITY_COUNT
};

// The first is always on offer, and the others are tiles.
enum reward {
    REWARD_5_MONEY,
    REWARD_10_MONEY,
    REWARD_SIZE_3,
    REWARD_REPUTATION,
    REWARD_X_TOKENS,
    REWARD_CARDS,
    REWARD_UNIVERSITY,
    REWARD_COUNT
};

// Why something was gained. The comment says what the cause's value is.
enum cause_type {
    CAUSE_ACTION,       // an action card
    CAUSE_CELL,         // a cell
    CAUSE_BUILDING,     // its type
    CAUSE_REPUTATION,   // the place on the track
    CAUSE_CONSERVATION, // the place on the track
    CAUSE_UNIVERSITY,   // which one
    CAUSE_CARD,         // an animal or a sponsor
    CAUSE_REWARD,       // which one
    CAUSE_FULL_MAP,
    CAUSE_BREAK,
    CAUSE_REST,
    CAUSE_TYPE_COUNT
};

struct cause {
    uint8_t type;
    uint8_t value;
};

// A bonus that waits for its choice, or with GAIN_NONE the action itself.
struct decision {
    uint8_t gain;
    struct cause cause;
};

struct pile {
    uint8_t count;
    uint8_t cards[CARDS_MAX];
};

struct building {
    uint16_t footprint;
    uint8_t type;
    uint8_t used; // spaces; 1 in an occupied plain enclosure
    uint8_t rock; // cells that it touches
    uint8_t water;
};

// A set of bits is named for what they stand for.
struct zoo {
    int money;
    int appeal;
    int reputation;
    int conservation;
    int x_tokens;
    bool has_resigned;
    uint8_t row[SLOTS];
    uint8_t upgraded_cards;
    uint8_t universities;
    uint8_t tasks_done;
    uint8_t sets_claimed[CLASS_COUNT]; // the smallest sizes go first, so a count is enough
    struct pile hand;
    struct pile animals;
    struct pile sponsors;
    int building_count;
    struct building buildings[CELLS_MAX];

    // These follow from the buildings and the cards played, and are not stored.
    cell_set covered;
    cell_set touching;
    cell_set kiosks;
    cell_set near_kiosks;
    uint16_t building_types;
    uint8_t perks;
    uint8_t class_counts[CLASS_COUNT];
};

// The action card that is being carried out. It keeps the side that it began with.
struct card_in_use {
    uint8_t card;
    uint8_t strength;
    bool is_upgraded;
    uint8_t left; // strength to build with, or how many animals, discards, sponsors or tasks
    uint16_t placed_types;
    bool has_copied; // by the Engineer
    bool has_acted;
};

enum phase {
    PHASE_TURN,
    PHASE_BREAK, // those with too many cards are discarding
    PHASE_OVER
};

struct state {
    struct rng rng;
    enum phase phase;
    int round;
    int turn;     // in a break, the seat that moved last
    int finisher; // the first to reach the target, or NOBODY
    int break_steps;
    uint8_t tiles[REWARD_STOPS]; // bits of enum reward
    struct card_in_use in_use;
    int depth;
    struct decision pending[DECISIONS_MAX]; // the newest is last
    struct pile deck;                       // the top is last
    struct pile discards;
    uint8_t homes[CARDS_MAX]; // for an animal in a zoo, the index of its building
    struct zoo zoos[PLAYERS_MAX];
};

// The comment says what the action's subject is.
enum action_kind {
    ACTION_CHOOSE,       // an action card
    ACTION_TAKE_TOKEN,   // an action card
    ACTION_PLACE,        // a building's type
    ACTION_PLAY_ANIMAL,  // a card
    ACTION_DISCARD,      // a card
    ACTION_PLAY_SPONSOR, // a card
    ACTION_TAKE_MONEY,
    ACTION_CAMPAIGN,
    ACTION_UNIVERSITY, // a university
    ACTION_PROJECT,    // a class
    ACTION_UPGRADE,    // an action card
    ACTION_REWARD,     // a reward
    ACTION_MOVE_CARD,  // an action card
    ACTION_DONE,
    ACTION_KIND_COUNT
};

struct action {
    enum action_kind kind;
    int subject;
    int x_tokens;
    int cell;       // any of an animal's home
    cell_set cells; // of a new building
};

static inline bool has_bit(unsigned bits, int bit)
{
    return bits >> bit & 1;
}

static inline const struct card *card_at(const struct zoo_setup *setup, int card)
{
    return &setup->catalogue.cards[card];
}

static inline cell_set building_cells(const struct zoo_setup *setup,
                                      const struct building *building)
{
    return setup->map.footprints[building->footprint];
}

// From 1.
static inline int slot_of(const struct zoo *zoo, int card)
{
    int slot = 0;
    while (slot < SLOTS - 1 && zoo->row[slot] != card)
        slot++;
    return slot + 1;
}

static inline bool pile_has(const struct pile *pile, int card)
{
    return memchr(pile->cards, card, pile->count) != NULL;
}

static inline void pile_add(struct pile *pile, int card)
{
    pile->cards[pile->count++] = (uint8_t)card;
}

// For a state with something pending.
static inline const struct decision *newest_decision(const struct state *state)
{
    return &state->pending[state->depth - 1];
}

// Whether the decision that is up is this bonus.
static inline bool bonus_is_up(const struct state *state, int gain)
{
    return state->depth > 0 && newest_decision(state)->gain == gain;
}

// Whether it is this action card, with no bonus in the way.
static inline bool card_is_up(const struct state *state, int card)
{
    return bonus_is_up(state, GAIN_NONE) && state->in_use.card == card;
}
