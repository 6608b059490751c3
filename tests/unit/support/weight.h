// A setup's weight is an estimate. The cache's budget holds only while it is never too low.
#pragma once

#include "common/ruleset.h"

// `map` is NULL for the default one.
void check_weight(const struct ruleset *ruleset, const struct map_document *map);
// Frees the file.
void check_weight_on(const struct ruleset *ruleset, struct buffer *file);
