// Texts that are slow to make and never change, kept by key. The least used gives way.
#pragma once

#include "common/base/buffer.h"
#include "server/runtime/map.h"

struct memo {
    struct map texts;
    size_t capacity;
};

void memo_init(struct memo *memo, size_t capacity);
// The key's text, for the caller to fill if it is empty. It lasts until the next call.
struct buffer *memo_get(struct memo *memo, const char *key);
// The same, but NULL the first time: for texts of which most are wanted only once.
struct buffer *memo_get_if_repeated(struct memo *memo, const char *key);
void memo_clear(struct memo *memo);
void memo_free(struct memo *memo);
