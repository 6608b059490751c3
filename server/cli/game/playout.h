// One quick game of random moves, with all that the server would ask of it on the way.
#pragma once

#include "common/conformance/trial.h"

// What the games so far have come to.
struct coverage {
    int64_t *taken; // by decision
    cJSON *unmet;   // a list of the names in the layout that none has had
};

struct coverage coverage_begin(const struct ruleset *ruleset);
void coverage_free(struct coverage *coverage);

// On failure, `moves` has the last few, a line each.
bool playout_run(const struct seating *table, const char *seed, struct coverage *coverage,
                 struct buffer *moves, struct error *error);
