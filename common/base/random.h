// Two generators: a secret one for the game, and a quick one for bots' own choices.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "common/base/codec.h"

struct seed {
    uint8_t bytes[32];
};

// ChaCha20, so that seeing every shuffle does not predict the next. It is flat, and lives in the
// state. Each call starts a fresh block. Stored games replay by these exact steps: never change
// them.
struct rng {
    struct seed key;
    uint64_t block;
};

// Uniform from 0 to bound - 1.
uint32_t rng_below(struct rng *rng, uint32_t bound);
void rng_shuffle(struct rng *rng, void *items, size_t count, size_t item_size);

void code_rng(struct codec *codec, struct rng *rng);

// For repeatable games: tests, self-play and an admin's chosen seed.
struct seed seed_from_text(const char *text);

// SplitMix64. Predictable: never use it for anything that a player must not know.
struct quick_rng {
    uint64_t state;
};

static inline uint64_t quick_next(struct quick_rng *rng)
{
    uint64_t mixed = rng->state += 0x9E3779B97F4A7C15U;
    mixed = (mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9U;
    mixed = (mixed ^ (mixed >> 27)) * 0x94D049BB133111EBU;
    return mixed ^ (mixed >> 31);
}

static inline int quick_below(struct quick_rng *rng, int bound)
{
    return (int)(((quick_next(rng) >> 32) * (uint64_t)bound) >> 32);
}

// At least 0, and below 1.
static inline double quick_fraction(struct quick_rng *rng)
{
    return (double)(quick_next(rng) >> 11) * 0x1p-53;
}

struct seed quick_seed(struct quick_rng *rng);
// For repeatable self-play and tests. It gives away part of the seed, so never use it on a real
// game's.
struct quick_rng quick_from_seed(const struct seed *seed);
