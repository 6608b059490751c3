// What a viewer is shown: of a position, and of an action before it is made.
#pragma once

#include "games/mythotopia/rules/war.h"

IMPLEMENTS(write_state) myth_write_state;
void myth_write_war(const struct war *war, struct json_writer *json);
IMPLEMENTS(write_obstacles) myth_write_obstacles;
IMPLEMENTS(preview) myth_preview;
