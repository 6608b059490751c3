// The routes of docs/openapi/, and the browser client's files.
#pragma once

#include "server/http/http.h"
#include "server/play/play.h"

struct api *api_start(struct runtime *runtime, const struct settings *settings, struct store *store,
                      struct play *play, const char *push_key);
struct http_application api_application(struct api *api);
// Answers the long polls and ends the streams.
void api_drain(struct api *api);
// Once no exchange is left.
void api_close(struct api *api);
