// How holders and items are written, alike in views, events and actions.
#pragma once

#include "common/script/position.h"

// As an action names it, escaped for JSON: "hand@0", "deck", "a1", "border:12". `pile` is NULL for
// a place.
void append_holder_name(struct buffer *out, const struct board *board, const struct pile *pile,
                        int holder);
// As a view names it: "pile:hand@0", "cell:a1", "border:12".
void write_holder_id(struct json_writer *json, const struct board *board, const struct pile *pile,
                     int holder);
// Without `is_seen`, only what shows from the back.
void write_item(struct json_writer *json, const struct script *script, const struct item *item,
                bool is_seen);

static inline const struct pile *pile_of(const struct contents *it, int holder)
{
    return holder < FIRST_PLACE ? &it->piles[holder] : NULL;
}
