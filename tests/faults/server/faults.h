// turnkeep-faulty is the real server with two things added, which fail when a test says so: the
// disk under SQLite, and the sample game's rules.
#pragma once

#include <stdbool.h>

// The file "faults" in the current folder has lines such as "sync 10": one sync in ten fails.
bool fault_strikes(const char *name);
// Any number below `limit`.
int fault_random(int limit);
