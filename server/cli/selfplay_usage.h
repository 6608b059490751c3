// Counts what games use, for any ruleset, from the JSON of their actions and events.
#pragma once

#include "common/referee.h"

struct usage *usage_new(const struct rules *rules);
void usage_free(struct usage *usage);

// A match_observer, whose context is the usage.
void usage_count_action(void *context, const struct referee *referee, int seat, const void *action,
                        struct bytes events);
void usage_count_ending(struct usage *usage, const struct result *result);

// {"actions": {KIND: N}, "endings": {REASON: N}, "events": {TYPE: N}, "winners": {"seat0": N},
//  "keys": {KEY: {"KIND_OR_TYPE.FIELD": N}}}, where a key is any text value, such as a card.
void usage_write(const struct usage *usage, struct json_writer *json);
// The same for people, on standard output.
void usage_print(const struct usage *usage);
