// The API's description, which also names the games that the host has added.
#pragma once

#include "common/base/assets.h"
#include "server/api/call/call.h"

// It is made again only when those have changed, and lasts until the next call.
const struct asset *description_find(struct api *api);
// Lets NULL pass.
void description_free(struct description *description);
