#pragma once

#include <stdint.h>

// Runs with `member` as each set bit's number, lowest first.
#define BITS_EACH(member, set)                                                                \
    for (uint64_t rest_##member = (set), once_##member = 1; once_##member; once_##member = 0) \
        for (int member; rest_##member && (member = __builtin_ctzll(rest_##member), 1);       \
             rest_##member &= rest_##member - 1)
