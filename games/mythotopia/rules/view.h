// What a viewer is shown: of a position, and of an action before it is made.
#pragma once

#include "games/mythotopia/rules/war.h"

void myth_write_state(const struct myth_setup *setup, const struct state *state, int viewer,
                      struct json_writer *json);
void myth_write_war(const struct war *war, struct json_writer *json);
void myth_write_obstacles(const struct myth_setup *setup, const struct state *state, int seat,
                          struct json_writer *json);
bool myth_preview(const struct myth_setup *setup, const struct state *state, int seat,
                  const struct action *action, struct json_writer *json, struct error *error);
