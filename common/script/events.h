// A scripted game's events. Each item in one is stored with who saw it at the time.
#pragma once

#include "common/script/machine.h"

// These numbers are stored.
enum script_event {
    EVENT_MOVED,
    EVENT_CHANGED,
    EVENT_ROLLED,
    EVENT_SHUFFLED,
    EVENT_LINE,
    EVENT_HEADING,
    EVENT_SCORED,
    EVENT_CHOSE_SEATS
};

// In a line's values, before the count of a list's. The other tags are value_kind.
enum {
    TAG_LIST = 20
};

// events_add.c. These do nothing if the run's events are not wanted.
void event_moved(struct machine *machine, int item, int from, sight watchers);
// EVENT_CHANGED or EVENT_ROLLED.
void event_item(struct machine *machine, enum script_event type, int item, sight audience);
void event_shuffled(struct machine *machine, int holder);
// The text is the Lua function's second argument, and its values the third.
void event_line(struct machine *machine, enum script_event type, sight readers);
// Steps to the next {name} that a line has not had before. `name` is empty if it is malformed.
bool line_next_name(const char *text, const char **at, char name[NAME_SIZE]);

// events_write.c
void script_write_event(const void *any_session, const struct event *event, int viewer,
                        struct json_writer *json);
