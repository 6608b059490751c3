// Work on players' own maps. Reading, laying out and checking one may take tenths of a second, so
// all of it is done on threads of its own.
#pragma once

#include "common/maps.h"
#include "server/play/play.h"
#include "server/store/games/maps.h"

// As offload_start, on those threads.
bool map_work_start(struct steps *steps, struct play *play, struct offload *work);

// The rest is for such work.
bool map_work_read_saved(struct map_document *map, const struct saved_map *saved,
                         struct error *error);
// Refuses with `code`, if there is an error among the map's problems.
bool map_work_require_sound(struct map_document *map, const char *code, struct error *error);
// After a refusal: adds the map's problems to it.
void map_work_tell_problems(struct map_document *map, struct steps *steps);
