// Small helpers for C strings.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "common/base/buffer.h"

// Always terminates, and cuts what does not fit. NULL is copied as "".
void text_copy(char *target, size_t size, const char *source);
#define TEXT_COPY(array, source) text_copy(array, sizeof(array), source)

// Decimal digits alone, with no sign or space.
bool text_to_int(const char *text, int64_t min, int64_t max, int64_t *value);

// In place, and only the letters of ASCII.
char *text_to_lower(char *text);

// Cuts the end in place, and returns the first character that is not a space.
char *text_trim(char *text);

// Whether a list of words parted by commas or spaces holds this one.
bool text_lists(const char *list, const char *word);

static inline bool text_equal(const char *left, const char *right)
{
    return strcmp(left, right) == 0;
}

static inline struct bytes text_bytes(const char *text)
{
    return (struct bytes){text, strlen(text)};
}

static inline const char *text_or_null(const char *text)
{
    return text[0] ? text : NULL;
}
