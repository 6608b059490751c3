#include "server/api/call/paging.h"

#include <inttypes.h>
#include <stdio.h>

#include "server/api/call/replies.h"

// "KEY.ID", either of which may be unused.
static bool parse_cursor(const char *text, struct cursor *cursor)
{
    char key[24];
    size_t length = strcspn(text, ".");
    if (length >= sizeof key || text[length] != '.' || strlen(text + length) > sizeof cursor->id)
        return false;
    text_copy(key, length + 1, text);
    TEXT_COPY(cursor->id, text + length + 1);
    bool is_negative = key[0] == '-';
    if (!text_to_int(key + is_negative, 0, INT64_MAX, &cursor->key))
        return false;
    cursor->key *= is_negative ? -1 : 1;
    return true;
}

bool call_read_page(struct call *call, int default_limit, int max_limit, struct page *page)
{
    *page = (struct page){.limit = default_limit};
    const char *cursor = query_get(&call->query, "cursor");
    if (cursor && !parse_cursor(cursor, &page->cursor))
        return call_fail(call, ERROR_INVALID_FIELD,
                         "\"cursor\" must be the \"next\" of the page before.");
    if (!query_read_int(&call->query, "limit", 1, INT32_MAX, &page->limit, &call->error))
        return false;
    // A page may always be shorter than was asked, so more than the most is no error.
    page->limit = page->limit < max_limit ? page->limit : max_limit;
    return true;
}

void page_begin(struct json_writer *json)
{
    json_object_begin(json);
    json_field_array(json, "items");
}

void page_end_items(struct json_writer *json, const struct cursor *next)
{
    char text[24 + ID_SIZE] = "";
    if (next && (next->key != 0 || next->id[0]))
        snprintf(text, sizeof text, "%" PRId64 ".%s", next->key, next->id);
    json_array_end(json);
    json_field_string(json, "next", text_or_null(text));
}

bool call_reply_page(struct call *call, struct json_writer *json, const struct cursor *next)
{
    page_end_items(json, next);
    json_object_end(json);
    return call_reply_json(call, 200, json);
}
