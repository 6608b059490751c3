#include "common/script/names.h"

void append_holder_name(struct buffer *out, const struct board *board, const struct pile *pile,
                        int holder)
{
    if (pile) {
        buffer_append_text(out, pile->name);
        if (pile->owner != NOBODY)
            buffer_append(out, (char[]){'@', (char)('0' + pile->owner)}, 2);
        return;
    }
    struct board_place place = holder_place(board, holder);
    if (place.kind == PLACE_CELL) {
        // A cell's id is its maker's text.
        struct json_writer json = {.out = out};
        size_t start = out->size;
        json_string(&json, board->cells[place.index].id);
        out->size -= 2;
        memmove(out->data + start, out->data + start + 1, out->size - start);
        return;
    }
    buffer_append_text(out, place.kind == PLACE_BORDER ? "border:" : "node:");
    buffer_append_int(out, place.index);
}

void write_holder_id(struct json_writer *json, const struct board *board, const struct pile *pile,
                     int holder)
{
    json_raw(json, "\"", 1);
    if (pile || holder < FIRST_PLACE + board->cell_count)
        buffer_append(json->out, pile ? "pile:" : "cell:", 5);
    append_holder_name(json->out, board, pile, holder);
    buffer_append_char(json->out, '"');
}

static void write_die(struct json_writer *json, const struct face *face, const struct item *die,
                      bool is_seen)
{
    if (!face->sides)
        json_field_int(json, "sides", die->batch);
    if (!is_seen)
        return;
    json_key(json, "value");
    if (die->value == 0)
        json_null(json);
    else if (face->sides)
        json_tree(json, cJSON_GetArrayItem(face->sides, die->value - 1));
    else
        json_int(json, die->value);
}

void write_item(struct json_writer *json, const struct script *script, const struct item *item,
                bool is_seen)
{
    const struct face *face = &script->faces[item->face];
    json_object_begin(json);
    if (face->look != LOOK_CARD)
        json_field_text(json, "kind", face->look == LOOK_DIE ? "\"die\"" : "\"piece\"", true);
    if (face->look == LOOK_DIE)
        write_die(json, face, item, is_seen);
    else if (is_seen)
        json_field_string(json, "face", face->key);
    if (item->owner != NOBODY)
        json_field_int(json, "owner", item->owner);
    if (face->look != LOOK_DIE && item->value)
        json_field_int(json, "badge", item->value);
    if (item->is_spent)
        json_field_bool(json, "spent", true);
    json_object_end(json);
}
