// JSON in and out.
#pragma once

#include "games/zoo/rules/rules.h"

// What a number in an action, an event or a cause stands for.
enum term {
    TERM_NONE,
    TERM_NUMBER,
    TERM_CELL,
    TERM_CARD,
    TERM_ACTION_CARD,
    TERM_BUILDING,
    TERM_CLASS,
    TERM_UNIVERSITY,
    TERM_REWARD,
    TERM_GAIN,
    TERM_TASK,
    TERM_COUNT
};

struct field {
    const char *key;
    enum term term;
};

// actions.c
extern const char *const zoo_action_kinds[];
// NULL for a number, a cell and a card.
extern const char *const *const zoo_term_keys[TERM_COUNT];
// A value that stands for nothing, as in a damaged event, is written as null.
void zoo_write_term(const struct zoo_setup *setup, enum term term, int value,
                    struct json_writer *json);
void zoo_write_field(const struct zoo_setup *setup, struct field field, int value,
                     struct json_writer *json);
bool zoo_parse_action(const void *any_setup, const cJSON *json, void *any_action,
                      struct error *error);
void zoo_write_action(const void *any_setup, const void *any_action, int seat, int viewer,
                      struct json_writer *json);

// events.c
void zoo_write_cause(const struct zoo_setup *setup, int type, int value, struct json_writer *json);
void zoo_write_event(const void *any_setup, const struct event *event, int viewer,
                     struct json_writer *json);
bool zoo_preview(const void *any_setup, const void *any_state, int seat, const void *any_action,
                 struct json_writer *json, struct error *error);

// view.c
void zoo_write_state(const void *any_setup, const void *any_state, int viewer,
                     struct json_writer *json);

// reference.c
void zoo_write_reference(const struct ruleset *ruleset, struct json_writer *json);
void zoo_write_setup(const void *any_setup, int viewer, struct json_writer *json);
