// The API's description, for a server whose host has added games.
#pragma once

#include "server/api/call/call.h"

// Whether the one that was compiled in will not do.
bool description_lacks_games(void);
void description_serve(struct api *api, struct exchange *exchange);
