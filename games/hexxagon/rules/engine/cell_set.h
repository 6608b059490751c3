// A set of cells, of SET_WORDS words. With one word, every loop here compiles away.
#pragma once

#include <string.h>

#include "games/hexxagon/rules/state.h"

#ifndef SET_WORDS
#define SET_WORDS 1
#endif

#define ALWAYS_INLINE static inline __attribute__((always_inline))

struct cell_set {
    uint64_t words[SET_WORDS];
};

// From a list of sets that are stored as plain words.
ALWAYS_INLINE struct cell_set set_load(const uint64_t *sets, int index)
{
    struct cell_set set;
    memcpy(&set, sets + (size_t)(unsigned)index * SET_WORDS, sizeof set);
    return set;
}

ALWAYS_INLINE struct cell_set set_of(int cell)
{
    struct cell_set set = {{0}};
    set.words[(unsigned)cell / WORD_BITS % SET_WORDS] = UINT64_C(1) << ((unsigned)cell % WORD_BITS);
    return set;
}

ALWAYS_INLINE struct cell_set set_or(struct cell_set a, struct cell_set b)
{
    for (int i = 0; i < SET_WORDS; i++)
        a.words[i] |= b.words[i];
    return a;
}

ALWAYS_INLINE struct cell_set set_and(struct cell_set a, struct cell_set b)
{
    for (int i = 0; i < SET_WORDS; i++)
        a.words[i] &= b.words[i];
    return a;
}

ALWAYS_INLINE struct cell_set set_minus(struct cell_set a, struct cell_set b)
{
    for (int i = 0; i < SET_WORDS; i++)
        a.words[i] &= ~b.words[i];
    return a;
}

ALWAYS_INLINE bool set_any(struct cell_set set)
{
    uint64_t any = 0;
    for (int i = 0; i < SET_WORDS; i++)
        any |= set.words[i];
    return any != 0;
}

ALWAYS_INLINE int set_count(struct cell_set set)
{
    int count = 0;
    for (int i = 0; i < SET_WORDS; i++)
        count += __builtin_popcountll(set.words[i]);
    return count;
}

ALWAYS_INLINE bool sets_meet(struct cell_set a, struct cell_set b)
{
    return set_any(set_and(a, b));
}

ALWAYS_INLINE int count_common(struct cell_set a, struct cell_set b)
{
    return set_count(set_and(a, b));
}

// Takes the lowest cell out of the set. False if there is none.
//
//     for (int cell; set_take(&cells, &cell);)
ALWAYS_INLINE bool set_take(struct cell_set *set, int *cell)
{
    for (int i = 0; i < SET_WORDS; i++) {
        if (set->words[i]) {
            *cell = i * WORD_BITS + __builtin_ctzll(set->words[i]);
            set->words[i] &= set->words[i] - 1;
            return true;
        }
    }
    return false;
}
