#pragma once

#include <stddef.h>
#include <stdint.h>

#include "common/base/buffer.h"

// The size of the well-formed character at `text`, or 0 if there is none within `available` bytes.
size_t utf8_character_size(const char *text, size_t available);

// Steps over the next character of a string. 0 at its end, and negative if it is not well formed.
int32_t utf8_next(const char **text);
void utf8_append(struct buffer *out, int32_t character);

// How many bytes there are before the first NUL, or the first that is not well formed.
size_t utf8_sound_size(const char *text, size_t size);

// Replaces each byte that is not part of a well-formed character with '?'.
void utf8_mend(char *text);
// The same, and each NUL too.
void utf8_mend_bytes(char *text, size_t size);

// How many characters a well-formed string has.
size_t utf8_length(const char *text);
