// A line that a person typed, such as a name or a title. The text must be valid UTF-8, and what is
// returned is kept in the arena.
#pragma once

#include "common/base/error.h"
#include "server/runtime/arena.h"

// For text that has not come through the JSON reader.
bool line_check_encoding(const char *text, const char *what, struct error *error);

// In Unicode's composed form, so that it is the same from every keyboard.
const char *line_compose(struct arena *arena, const char *text);
// Equal for lines that differ only in case, width, spacing or composition.
const char *line_key(struct arena *arena, const char *text);
// Composed, trimmed and with single spaces, or NULL if it is blank. Refuses control characters, and
// more than `length_max` characters.
bool line_tidy(struct arena *arena, const char *text, const char *field, int length_max,
               const char **line, struct error *error);
