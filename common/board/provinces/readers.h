// Province maps from files. Each gives NULL if it adds an error to `problems`. Either every region
// of the map has geometry, or none has. `keys` may be NULL.
#pragma once

#include "common/board/provinces/province_map.h"

struct province_map *province_map_read_json(const struct cJSON *file, struct problems *problems,
                                            struct typed_keys *keys);
// These take decoded text.
bool province_sheet_has_headers(struct bytes text);
struct province_map *province_map_read_csv(struct bytes text, struct problems *problems,
                                           struct typed_keys *keys);
