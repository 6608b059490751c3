#include "server/api/site/page.h"

#include <stdio.h>

#include "common/rulesets.h"

extern const struct asset_set page_assets;

const struct asset *page_find(void)
{
    return assets_find(&page_assets, "index.html");
}

void page_add_policy(struct exchange *exchange)
{
    char policy[256];
    snprintf(policy, sizeof policy,
             "default-src 'self'; script-src 'self' '%s'; img-src 'self' data:; "
             "object-src 'none'; base-uri 'none'; frame-ancestors 'none'; form-action 'self'",
             assets_find(&page_assets, "script-hash.txt")->content.data);
    http_add_header(exchange, "Content-Security-Policy", policy);
    http_add_header(exchange, "Referrer-Policy", "same-origin");
}

struct bytes page_links_for(const char *ruleset_id)
{
    char path[RULESET_ID_SIZE + sizeof "games/.html"];
    snprintf(path, sizeof path, "games/%s.html", ruleset_id);
    const struct ruleset *ruleset = rulesets_find(ruleset_id);
    bool is_script = rulesets_is_claimed(ruleset_id) || (ruleset && ruleset->script);
    const struct asset *links = assets_find(&page_assets, is_script ? "kit.html" : path);
    return links ? links->content : text_bytes("");
}
