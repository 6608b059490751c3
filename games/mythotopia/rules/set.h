// A set of small numbers: cards, provinces or seas. It is passed by value.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    NONE = -1, // no card, place or seat
    SET_WORDS = 3,
    SET_CAPACITY = 64 * SET_WORDS
};

struct set {
    uint64_t words[SET_WORDS];
};

#define EMPTY_SET ((struct set){{0}})

static inline bool words_have(const uint64_t words[SET_WORDS], int member)
{
    return words[member >> 6] >> (member & 63) & 1;
}

// A macro, since GCC copies a whole set that is passed by value before it picks a word of it.
#define set_has(set, member) words_have((set).words, member)

static inline void set_add(struct set *set, int member)
{
    set->words[member >> 6] |= UINT64_C(1) << (member & 63);
}

static inline void set_remove(struct set *set, int member)
{
    set->words[member >> 6] &= ~(UINT64_C(1) << (member & 63));
}

static inline struct set set_of(int member)
{
    uint64_t bit = UINT64_C(1) << (member & 63);
    int word = member >> 6;
    return (struct set){{word == 0 ? bit : 0, word == 1 ? bit : 0, word == 2 ? bit : 0}};
}

static inline struct set set_union(struct set a, struct set b)
{
    return (struct set){
        {a.words[0] | b.words[0], a.words[1] | b.words[1], a.words[2] | b.words[2]}};
}

static inline struct set set_common(struct set a, struct set b)
{
    return (struct set){
        {a.words[0] & b.words[0], a.words[1] & b.words[1], a.words[2] & b.words[2]}};
}

static inline struct set set_minus(struct set a, struct set b)
{
    return (struct set){
        {a.words[0] & ~b.words[0], a.words[1] & ~b.words[1], a.words[2] & ~b.words[2]}};
}

static inline struct set set_with(struct set set, int member)
{
    return set_union(set, set_of(member));
}

static inline struct set set_without(struct set set, int member)
{
    return set_minus(set, set_of(member));
}

static inline bool set_is_empty(struct set set)
{
    return !(set.words[0] | set.words[1] | set.words[2]);
}

static inline bool set_overlaps(struct set a, struct set b)
{
    return !set_is_empty(set_common(a, b));
}

static inline bool set_within(struct set part, struct set whole)
{
    return set_is_empty(set_minus(part, whole));
}

static inline bool set_equals(struct set a, struct set b)
{
    return set_within(a, b) && set_within(b, a);
}

static inline int set_count(struct set set)
{
    int count = 0;
    for (int i = 0; i < SET_WORDS; i++)
        count += set.words[i] ? __builtin_popcountll(set.words[i]) : 0;
    return count;
}

// The numbers from 0 to `end` - 1.
static inline struct set set_below(int end)
{
    struct set set = EMPTY_SET;
    for (int i = 0; i < SET_WORDS && end > 0; i++, end -= 64)
        set.words[i] = end >= 64 ? UINT64_MAX : (UINT64_C(1) << end) - 1;
    return set;
}

static inline int word_pop(uint64_t *word)
{
    int lowest = __builtin_ctzll(*word);
    *word &= *word - 1;
    return lowest;
}

// Takes out the lowest member, or gives NONE. With no loop, the set can stay in registers.
static inline int set_pop(struct set *set)
{
    if (set->words[0])
        return word_pop(&set->words[0]);
    if (set->words[1])
        return 64 + word_pop(&set->words[1]);
    return set->words[2] ? 128 + word_pop(&set->words[2]) : NONE;
}

static inline int set_first(struct set set)
{
    return set_pop(&set);
}

// Declares `member`, and runs through the set as it was at the start, lowest first.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define SET_EACH(member, members)                                                              \
    for (struct set member##_rest = (members), *member##_once = &member##_rest; member##_once; \
         member##_once = NULL)                                                                 \
        for (int member; (member = set_pop(&member##_rest)) != NONE;)
// NOLINTEND(bugprone-macro-parentheses)

// Lists the members, lowest first, and gives their count.
static inline int set_list(struct set set, int *members)
{
    int count = 0;
    SET_EACH (member, set)
        members[count++] = member;
    return count;
}
