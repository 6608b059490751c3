// People's text: names, titles and passwords. What these return lasts as long as the call.
#pragma once

#include "server/api/call/call.h"

struct name {
    const char *shown; // composed, trimmed, and with single spaces
    const char *key;   // equal for names that differ only in case, width or composition
};

// One line of up to `length_max` characters, tidied as a name is. NULL if it is absent or blank.
bool call_read_line(struct call *call, const cJSON *object, const char *field, int length_max,
                    const char **line);
// The same for text from elsewhere, such as the query.
bool call_tidy_line(struct call *call, const char *text, const char *field, int length_max,
                    const char **line);
// The same, of the body, and it may be neither.
bool call_require_line(struct call *call, const char *field, int length_max, const char **line);
// A name that a user may take.
bool name_read(struct arena *arena, const char *text, struct name *name, struct error *error);
bool call_require_name(struct call *call, struct name *name);
// The member "nickname" of a seat's request, if it has one.
bool call_read_nickname(struct call *call, const cJSON *object, struct seat *seat);
// For looking a user up by any text.
const char *call_name_key(struct call *call, const char *text);
// In Unicode's composed form, so that it is the same from every keyboard.
const char *call_compose(struct call *call, const char *text);
