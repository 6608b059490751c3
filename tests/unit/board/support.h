#pragma once

#include "common/board/document.h"
#include "common/board/tiling.h"
#include "tests/unit/support/test.h"

struct board *cut_repeats(const char *tiling, int across, int down);
// JSON may be written with apostrophes for quotation marks.
struct cJSON *parse_loosely(const char *text);
// The problems as lines of text. The string is static.
const char *describe_all(const struct problems *problems);
