#pragma once

#include <cJSON.h>

#include "common/base/random.h"

// A copy with a change or two. New parts mostly come from `donor`, so that they are plausible.
cJSON *mutate_json(const cJSON *original, const cJSON *donor, struct quick_rng *rng);
