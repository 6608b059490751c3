// Text as people type it and spreadsheets save it.
#pragma once

#include <stdbool.h>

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
