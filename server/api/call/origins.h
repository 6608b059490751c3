// Which web pages may call us: CORS, and the guard on the cookie.
#pragma once

#include "server/api/call/call.h"

// Adds the CORS headers for a listed origin. True if it was a preflight, and has been answered.
bool origins_answer_preflight(const struct settings *settings, struct exchange *exchange);

// Whether a page of another origin made the request.
bool origins_is_foreign(const struct call *call);
// Refuses a write that is made with the cookie, unless it comes from our own page. Under
// `turnkeep game dev`, where a new guest is an admin, it refuses any write from another page.
bool origins_check_write(struct call *call);
// Whether the browser says that another site's page led to the request, as by a link.
bool origins_is_led_here(const struct call *call);

// Where this server is, for a link: [server] public_url, or else where the caller has reached it.
void origins_append_own(const struct settings *settings, const struct exchange *exchange,
                        struct buffer *url);
