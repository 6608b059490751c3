#include "server/api/admin/json_diff.h"

static void write_operation(struct buffer *path, const cJSON *before, const cJSON *after,
                            struct json_writer *json)
{
    const char *if_kept = before ? "replace" : "add";
    json_object_begin(json);
    json_field_string(json, "op", after ? if_kept : "remove");
    json_field_string(json, "path", buffer_text(path));
    if (before) {
        json_key(json, "old");
        json_tree(json, before);
    }
    if (after) {
        json_key(json, "value");
        json_tree(json, after);
    }
    json_object_end(json);
}

// As RFC 6901 has it.
static void append_key(struct buffer *path, const char *key)
{
    buffer_append_char(path, '/');
    for (; *key; key++) {
        if (*key == '~' || *key == '/')
            buffer_append_text(path, *key == '~' ? "~0" : "~1");
        else
            buffer_append_char(path, *key);
    }
}

// A board's cells are plain values too, but one of them is easier to find by its index.
static bool are_compared_by_index(const cJSON *before, const cJSON *after)
{
    enum {
        SHORT_LIST_MAX = 24
    };
    int size = cJSON_GetArraySize(before);
    return cJSON_IsArray(before) && cJSON_IsArray(after) && size == cJSON_GetArraySize(after) &&
           (size > SHORT_LIST_MAX || cJSON_IsObject(before->child) || cJSON_IsArray(before->child));
}

// NOLINTBEGIN(misc-no-recursion): no deeper than JSON_DEPTH_MAX.
static void compare(struct buffer *path, const cJSON *before, const cJSON *after,
                    struct json_writer *json);

static void compare_fields(struct buffer *path, const cJSON *before, const cJSON *after,
                           struct json_writer *json)
{
    size_t size = path->size;
    for (const cJSON *field = before->child; field; field = field->next) {
        append_key(path, field->string);
        compare(path, field, cJSON_GetObjectItemCaseSensitive(after, field->string), json);
        path->size = size;
    }
    for (const cJSON *field = after->child; field; field = field->next) {
        append_key(path, field->string);
        if (!cJSON_GetObjectItemCaseSensitive(before, field->string))
            write_operation(path, NULL, field, json);
        path->size = size;
    }
}

static void compare(struct buffer *path, const cJSON *before, const cJSON *after,
                    struct json_writer *json)
{
    if (before && after && cJSON_IsObject(before) && cJSON_IsObject(after)) {
        compare_fields(path, before, after, json);
    } else if (before && after && are_compared_by_index(before, after)) {
        size_t size = path->size;
        const cJSON *other = after->child;
        int index = 0;
        for (const cJSON *item = before->child; item && other; item = item->next) {
            buffer_printf(path, "/%d", index++);
            compare(path, item, other, json);
            path->size = size;
            other = other->next;
        }
    } else if (!cJSON_Compare(before, after, true)) {
        write_operation(path, before, after, json);
    }
}
// NOLINTEND(misc-no-recursion)

void json_write_patch(const cJSON *before, const cJSON *after, struct json_writer *json)
{
    struct buffer path = {0};
    json_array_begin(json);
    compare(&path, before, after, json);
    json_array_end(json);
    buffer_free(&path);
}
