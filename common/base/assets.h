// Files compiled into the program by scripts/embed.c.
#pragma once

#include <stddef.h>

#include "common/base/buffer.h"

struct asset {
    const char *path;     // below the embedded folder
    struct bytes content; // followed by a NUL
    struct bytes gzipped; // empty unless asked for, and smaller
    const char *digest;   // changes when the content does
};

// Sorted by path.
struct asset_set {
    const struct asset *assets;
    size_t count;
};

extern const struct asset_set tiling_assets; // config/tilings

const struct asset *assets_find(const struct asset_set *set, const char *path);
