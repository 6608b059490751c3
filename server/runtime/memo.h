// Texts that are slow to make and never change, kept by key. The least used gives way.
#pragma once

#include "common/base/buffer.h"
#include "server/runtime/dict.h"

struct memo {
    struct dict texts;
    size_t count_max;
    size_t bytes_max; // it may be passed by the one text that was last given out
    size_t bytes;
    struct kept_text *last_given; // which may have been filled since
};

void memo_init(struct memo *memo, size_t count_max, size_t bytes_max);
// The key's text, for the caller to fill if it is empty. It lasts until the next call.
struct buffer *memo_get(struct memo *memo, const char *key);
// The same, but NULL the first time: for texts of which most are wanted only once.
struct buffer *memo_get_if_repeated(struct memo *memo, const char *key);
void memo_clear(struct memo *memo);
void memo_free(struct memo *memo);
