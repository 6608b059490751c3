// JSON in and out. Whatever is kept from a viewer is kept here: only a drafted army ever is.
#pragma once

#include "games/doomball/rules/rules.h"

// Null for NOWHERE, and for a unit that is off the board.
static inline void write_cell(struct json_writer *json, const char *key, int cell)
{
    json_field_string(json, key, cell < 0 ? NULL : CELL_NAME(cell));
}

// actions.c
extern const char *const doom_action_kinds[];
bool doom_parse_action(const void *any_setup, const struct cJSON *json, void *any_action,
                       struct error *error);
void doom_write_action(const void *any_setup, const void *any_action, int seat, int viewer,
                       struct json_writer *json);
void doom_write_path(const struct path *path, struct json_writer *json);

// preview.c
bool doom_preview(const void *any_setup, const void *any_state, int seat, const void *any_action,
                  struct json_writer *json, struct error *error);

// view.c
extern const char *const doom_ending_keys[];
void doom_write_reference(const struct ruleset *ruleset, struct json_writer *json);
void doom_write_setup(const void *any_setup, int viewer, struct json_writer *json);
void doom_write_state(const void *any_setup, const void *any_state, int viewer,
                      struct json_writer *json);

// events.c
void doom_write_event(const void *any_setup, const struct event *event, int viewer,
                      struct json_writer *json);
