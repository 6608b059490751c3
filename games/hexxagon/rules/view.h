// Actions, states and events as JSON. Nothing is secret, so every viewer sees the same.
#pragma once

#include "games/hexxagon/rules/setup.h"

// By move_kind; ends with NULL.
extern const char *const hexx_action_keys[];

bool hexx_parse_action(const struct hexx_setup *setup, const struct cJSON *json, struct move *move,
                       struct error *error);
void hexx_write_action(const struct hexx_setup *setup, struct move move, struct json_writer *json);
void hexx_write_state(const struct hexx_setup *setup, const struct state *state,
                      struct json_writer *json);
void hexx_write_event(const void *setup, const struct event *event, int viewer,
                      struct json_writer *json);
bool hexx_preview(const struct hexx_setup *setup, const struct state *state, int seat,
                  struct move move, struct json_writer *json, struct error *error);
