#pragma once

#include <cJSON.h>

#include "common/base/json_writer.h"

// A JSON Patch (RFC 6902) that turns one tree into the other. Each operation also has the `old`
// value. A short list of plain values, such as a hand, is replaced whole, as is one whose length
// changes.
void json_write_patch(const cJSON *before, const cJSON *after, struct json_writer *json);
