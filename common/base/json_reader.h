// The one way that JSON gets in. cJSON alone accepts trailing text, repeated keys, bad UTF-8,
// control characters, `01` and `1e999`, and cuts strings at \u0000; this refuses them, with a
// position.
#pragma once

#include <cJSON.h>
#include <stddef.h>

#include "common/base/error.h"

enum {
    JSON_DEPTH_MAX = 32,
    JSON_NUMBER_LENGTH_MAX = 60
};

// Skips a byte-order mark. Returns a tree for cJSON_Delete, or NULL with ERROR_MALFORMED_JSON.
cJSON *json_parse(const char *text, size_t size, struct error *error);
