// The page at /games/ID. It comes with the replies that the client would ask for first, and with
// links to its game's files, so that a player waits for one round trip and not for five.
//
// The replies are the API's own, to the same caller, so the page tells nobody more than the API
// does. One that is refused is left out, and the client asks for it as usual.
#pragma once

#include "server/api/call/call.h"

// False if the path is not a table's.
bool table_page_serve(struct api *api, struct exchange *exchange);
