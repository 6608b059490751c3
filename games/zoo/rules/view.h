// JSON in and out.
#pragma once

#include "games/zoo/rules/rules.h"

// forms.c
extern const struct forms zoo_forms;
extern const char *const zoo_action_card_keys[];
extern const char *const zoo_university_keys[];
extern const char *const zoo_reward_keys[];
extern const char *const zoo_task_keys[];
void zoo_write_cause(const struct zoo_setup *setup, struct cause of, struct json_writer *json);

// preview.c
IMPLEMENTS(preview) zoo_preview;

// view.c
IMPLEMENTS(write_state) zoo_write_state;

// reference.c
IMPLEMENTS(write_reference) zoo_write_reference;
IMPLEMENTS(write_setup) zoo_write_setup;
