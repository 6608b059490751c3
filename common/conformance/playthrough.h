// A whole game as one JSON text, which every later build must replay to the same states:
//
//     {"ruleset": ID, "version": N, "seed": TEXT, "definition": ..., "start": HASH,
//      "steps": [[SEAT, ACTION or "resign", HASH], ...],
//      "result": {"winners": SEAT_SET, "scores": [...], "reason": ...}}
//
// A hash is the first four bytes of the BLAKE2b-256 of the encoded state, in hex.
#pragma once

#include "common/referee.h"

void playthrough_begin(struct json_writer *json, const struct referee *referee,
                       struct bytes definition, const char *seed, const void *state);
// A NULL action is a resignation. `state` is what followed.
void playthrough_add(struct json_writer *json, const struct referee *referee, int seat,
                     const void *action, const void *state);
void playthrough_end(struct json_writer *json, const struct referee *referee, int seat_count,
                     const void *state);

// As a server would that restarts after every step: each state is decoded from its encoding.
bool playthrough_replay(const struct ruleset *ruleset, const struct cJSON *playthrough,
                        struct error *error);
