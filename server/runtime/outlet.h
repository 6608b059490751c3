// Lines on their way to a descriptor. A thread of its own writes them, so that a reader who stalls
// holds up nobody else. Any thread may call these.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "common/base/buffer.h"

enum {
    OUTLET_BACKLOG_MAX = 1024 * 1024
};

struct outlet *outlet_open(int descriptor);
// Whole lines. Past the backlog's limit they are dropped.
void outlet_send(struct outlet *outlet, struct bytes lines);
// Until all is written, but no longer than that. Once it has waited in vain, it does not wait again
// before the reader has caught up.
bool outlet_wait(struct outlet *outlet, int64_t time_limit);
// Those that were dropped, or that the descriptor refused.
int64_t outlet_lines_lost(struct outlet *outlet);
// Gives the reader a second to take what is left.
void outlet_close(struct outlet *outlet);
