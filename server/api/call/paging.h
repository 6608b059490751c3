// Lists: {"items": [...], "next": CURSOR}, paged by ?limit= and ?cursor=.
#pragma once

#include "server/api/call/call.h"

struct page {
    int limit;
    struct cursor cursor; // zeroed on the first page
};

bool call_read_page(struct call *call, int default_limit, int max_limit, struct page *page);

void page_begin(struct json_writer *json);
// Ends the items, and leaves the object open for more fields. A NULL or zeroed cursor is the end.
void page_end_items(struct json_writer *json, const struct cursor *next);
// Ends the items and the object, and replies.
bool call_reply_page(struct call *call, struct json_writer *json, const struct cursor *next);
