// Points as [x, y], to six decimal places, and polygons as lists of them.
#pragma once

#include "common/base/json_fields.h"
#include "common/base/json_writer.h"
#include "common/board/geometry.h"

void buffer_append_coordinate(struct buffer *out, double coordinate);
void point_write(struct point point, struct json_writer *json);
void polygon_write(struct polygon polygon, struct json_writer *json);

// `field` is the name that an error gives.
bool point_read(const cJSON *value, const char *field, struct point *point, struct error *error);
// Into `polygon->corners`, which has room for `corners_max`. A last corner that repeats the first
// is dropped.
bool polygon_read(const cJSON *value, const char *field, int corners_max, struct polygon *polygon,
                  struct error *error);
// As polygon_read for an object's "polygon", which must be simple, and is made clockwise.
bool polygon_read_simple(const cJSON *object, int corners_max, struct polygon *polygon,
                         struct error *error);
