// JSON in and out. Whatever is kept from a viewer is kept here: only a drafted army ever is.
#pragma once

#include "games/doomball/rules/rules.h"

// Null for NOWHERE, and for a unit that is off the board.
static inline void write_cell(struct json_writer *json, const char *key, int cell)
{
    json_field_string(json, key, cell < 0 ? NULL : CELL_NAME(cell));
}

// forms.c
extern const struct forms doom_forms;

// preview.c
IMPLEMENTS(preview) doom_preview;

// view.c
extern const char *const doom_ending_keys[];
IMPLEMENTS(write_reference) doom_write_reference;
IMPLEMENTS(write_setup) doom_write_setup;
IMPLEMENTS(write_state) doom_write_state;
