// A few texts that are slow to make and never change, kept by key. The least used gives way.
#pragma once

#include "common/base/buffer.h"
#include "server/runtime/map.h"

// The key's text, for the caller to fill if it is empty. It lasts until the next call.
struct buffer *memo_get(struct map *memo, const char *key);
void memo_free(struct map *memo);
