#pragma once

#include "server/api/api.h"

// What another command runs on the server's loop, from before its first request until it has
// drained.
struct companion {
    void (*start)(void *context, struct runtime *runtime, struct api *api);
    void (*stop)(void *context);
    void *context;
};

// Until a signal. Gives the exit code. `companion` may be NULL.
int serve_with(const struct settings *settings, const struct companion *companion);
