#pragma once

#include <stddef.h>

// The size of the well-formed character at `text`, or 0 if there is none within `available` bytes.
size_t utf8_character_size(const char *text, size_t available);

// How many bytes there are before the first NUL, or the first that is not well formed.
size_t utf8_sound_size(const char *text, size_t size);

// Replaces each byte that is not part of a well-formed character with '?'.
void utf8_mend(char *text);
// The same, and each NUL too.
void utf8_mend_bytes(char *text, size_t size);

// How many characters a well-formed string has.
size_t utf8_length(const char *text);
