// Text as people type it and spreadsheets save it.
#pragma once

#include "common/base/buffer.h"
#include "common/base/error.h"

// From UTF-8, UTF-16 or Windows-1252 to UTF-8, with no byte-order mark, and lines ending in LF.
bool typed_text_decode(struct bytes file, struct buffer *text, struct error *error);

// These take UTF-8, and give a string to free.
// In composed form, without invisible characters, and with single spaces between words alone.
char *typed_text_tidy(const char *text);
// Tidied, in lower case, and with full-width and other variant characters made plain.
char *typed_text_fold(const char *text);

// These take folded text. "2", "2.0" and "2,0" are all 2.
bool typed_text_to_int(const char *text, int max, int *value);
bool typed_text_to_bool(const char *text, bool *value);
// Which of `words`, which end with NULL, a few slips of the finger would explain; or NULL.
const char *typed_text_likely(const char *typed, const char *const *words);
