#include "common/script/plain.h"
#include "common/script/scene.h"
#include "common/script/values.h"

enum {
    UNNUMBERED = UINT16_MAX
};

struct closing {
    struct machine *machine;
    lua_State *lua;
    int tables; // the stack's index of a table that numbers those written so far
    int table_count;
    const char *field; // of `g` or a seat, for a message
    int item_count;
    uint16_t numbers[ITEMS_MAX]; // each item's place in the new position
};

static int keep_item(struct closing *closing, int item)
{
    struct machine *machine = closing->machine;
    if (closing->numbers[item] == UNNUMBERED) {
        closing->numbers[item] = (uint16_t)closing->item_count++;
        buffer_append(&machine->packed, &machine->scene.items[item], sizeof(struct item));
    }
    return closing->numbers[item];
}

static void write_simple(struct closing *closing, struct value value)
{
    struct buffer *out = &closing->machine->plain;
    encode_uint(out, value.kind);
    if (value.kind == VALUE_TEXT) {
        encode_uint(out, value.text.size);
        buffer_append(out, value.text.data, value.text.size);
    } else if (value.kind != VALUE_NIL) {
        encode_int(out, value.number);
    }
    if (out->size > PLAIN_BYTES_MAX)
        machine_fail(closing->machine, "The state is over %d KB, at `%s`.", PLAIN_BYTES_MAX / 1024,
                     closing->field);
}

static void write_top(struct closing *closing, int depth);

// Items that are keys go by their new numbers. The old one is kept in `text.size`.
static void renumber_keys(struct closing *closing, struct value *keys, int count)
{
    bool has_items = false;
    for (struct value *key = keys; key < keys + count; key++) {
        if (key->kind != VALUE_ITEM)
            continue;
        key->text.size = (size_t)key->number;
        key->number = keep_item(closing, (int)key->number);
        has_items = true;
    }
    if (has_items)
        keys_sort(keys, count);
}

// Pops the table.
static void write_members(struct closing *closing, int depth)
{
    struct machine *machine = closing->machine;
    lua_State *lua = closing->lua;
    luaL_checkstack(lua, 8, NULL);
    size_t base = machine->keys.size;
    int length;
    int count = keys_gather(machine, -1, &length);
    if (count > 0)
        renumber_keys(closing, keys_from(machine, base), count);
    encode_uint(&machine->plain, (uint64_t)length);
    encode_uint(&machine->plain, (uint64_t)count);
    for (int i = 1; i <= length; i++) {
        lua_rawgeti(lua, -1, i);
        write_top(closing, depth);
    }
    for (int i = 0; i < count; i++) {
        struct value key = keys_from(machine, base)[i];
        if (depth == 0 && key.kind == VALUE_TEXT)
            closing->field = key.text.data;
        write_simple(closing, key);
        key.number = key.kind == VALUE_ITEM ? (lua_Integer)key.text.size : key.number;
        value_push(machine, key);
        lua_rawget(lua, -2);
        write_top(closing, depth);
    }
    machine->keys.size = base;
    lua_pop(lua, 1);
}

static void write_table(struct closing *closing, int depth)
{
    lua_State *lua = closing->lua;
    if (closing->table_count == 0) {
        lua_createtable(lua, 0, 8);
        lua_replace(lua, closing->tables);
    }
    machine_charge(closing->machine, 40);
    const void *table = lua_topointer(lua, -1);
    lua_rawgetp(lua, closing->tables, table);
    lua_Integer earlier = lua_tointeger(lua, -1);
    lua_pop(lua, 1);
    encode_uint(&closing->machine->plain, VALUE_TABLE);
    encode_uint(&closing->machine->plain, (uint64_t)earlier);
    if (earlier)
        return;
    if (depth == PLAIN_DEPTH_MAX)
        machine_fail(closing->machine, "`%s` has tables inside each other more than %d deep.",
                     closing->field, PLAIN_DEPTH_MAX);
    lua_pushinteger(lua, ++closing->table_count);
    lua_rawsetp(lua, closing->tables, table);
    push_unfrozen(lua, -1);
    write_members(closing, depth + 1);
}

// Pops it.
static void write_top(struct closing *closing, int depth)
{
    struct value value = value_at(closing->machine, -1);
    if (value.kind == VALUE_OTHER)
        machine_fail(closing->machine, "`%s` holds %s, which cannot be kept.", closing->field,
                     value_describe(closing->machine, -1));
    if (value.kind == VALUE_ITEM)
        value.number = keep_item(closing, (int)value.number);
    if (value.kind == VALUE_TABLE)
        write_table(closing, depth);
    else
        write_simple(closing, value);
    lua_pop(closing->lua, 1);
}

static bool is_unknown(const struct machine *machine, const struct item *item)
{
    return !is_known_to_all(machine, item) && machine->script->faces[item->face].look != LOOK_DIE;
}

// A card that left unseen may be any of its batch that are still unseen, so a redeal needs it.
static void keep_unseen(struct closing *closing, int in_play)
{
    struct machine *machine = closing->machine;
    const struct scene *scene = &machine->scene;
    const struct item *last = NULL;
    bool is_needed = false;
    for (int slot = in_play; slot < scene->it.item_count; slot++) {
        const struct item *out = &scene->items[scene->order[slot]];
        if (!is_unknown(machine, out))
            continue;
        if (!last || last->batch != out->batch) {
            machine_charge(machine, in_play / 4);
            is_needed = false;
            for (int i = 0; i < in_play && !is_needed; i++) {
                const struct item *item = &scene->items[scene->order[i]];
                is_needed = item->batch == out->batch && is_unknown(machine, item);
            }
        }
        last = out;
        if (is_needed)
            keep_item(closing, scene->order[slot]);
    }
}

void plain_close(struct machine *machine, struct contents *contents)
{
    lua_State *lua = machine->lua;
    struct scene *scene = &machine->scene;
    lua_pushnil(lua);
    struct closing closing; // not zeroed, as it is large
    closing.machine = machine;
    closing.lua = lua;
    closing.tables = lua_gettop(lua);
    closing.table_count = closing.item_count = 0;
    closing.field = "g";
    machine->plain.size = machine->packed.size = 0;
    // Opening it was charged for both, by its size. This only stops what is far too large.
    int steps_left = machine->run->steps_left;
    machine->run->steps_left = 4 * STEPS_AN_ACTION;

    int in_play = scene->it.item_count - scene->sizes[HOLDER_OUT];
    memset(closing.numbers, 0xFF, (size_t)scene->it.item_count * sizeof *closing.numbers);
    for (int slot = 0; slot < in_play; slot++)
        keep_item(&closing, scene->order[slot]);
    for (int owner = NOBODY; owner < machine->run->setup->seat_count; owner++) {
        lua_rawgeti(lua, LUA_REGISTRYINDEX, owner == NOBODY ? SLOT_GAME : SLOT_SEATS + owner);
        write_members(&closing, 0);
    }
    closing.field = "What a decision was given";
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SLOT_DATA);
    for (int i = 0; i < scene->it.ask_count; i++) {
        lua_rawgeti(lua, -1, scene->data[i]);
        write_top(&closing, 0);
    }
    keep_unseen(&closing, in_play);
    lua_settop(lua, closing.tables - 1);
    machine->run->steps_left = steps_left;

    *contents = scene->it;
    contents->items = (struct item *)(void *)machine->packed.data;
    contents->item_count = closing.item_count;
    contents->plain = buffer_bytes(&machine->plain);
}
