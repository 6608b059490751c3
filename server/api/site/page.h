// The one page that every screen of the client begins as. scripts/bundle.py makes its pieces.
#pragma once

#include "common/base/assets.h"
#include "server/api/call/call.h"

const struct asset *page_find(void);
// For any reply that a browser may open as a document.
void page_add_policy(struct exchange *exchange);
// What loads a game's files, for the page's head. Empty for a ruleset that the client lacks.
struct bytes page_links_for(const char *ruleset_id);
