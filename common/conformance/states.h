#pragma once

#include "common/referee.h"

// Whether a copy is still as it was made. Only a flat state can be compared byte for byte.
static inline bool is_copy_of(const struct referee *referee, const void *copy, const void *state)
{
    if (!referee->ruleset->copy_state)
        return memcmp(copy, state, referee->ruleset->state_size) == 0;
    struct buffer both = {0};
    referee_encode(referee, copy, &both);
    size_t size = both.size;
    referee_encode(referee, state, &both);
    bool is_same = both.size == 2 * size && memcmp(both.data, both.data + size, size) == 0;
    buffer_free(&both);
    return is_same;
}
