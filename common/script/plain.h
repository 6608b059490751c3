// Opening a position for a run, and making the next one from what the run has left.
//
// The script's own values on `g`, on the seats and in the asks are the position's `plain` bytes. A
// table that is referred to twice is still one table afterwards.
#pragma once

#include "common/script/machine.h"

enum {
    PLAIN_DEPTH_MAX = 32
};

// From the run's position; with none, a game that has yet to start.
void plain_open(struct machine *machine);
// Fills `contents`, which lasts until the next run.
void plain_close(struct machine *machine, struct contents *contents);
