#include "common/script/events.h"
#include "common/script/values.h"

enum {
    EVENT_BYTES_MAX = 128 * 1024, // of one action
    LINE_BYTES_MAX = 500,
    LISTED_MAX = 200
};

static void put(struct machine *machine, int number)
{
    buffer_append(&machine->numbers, &number, sizeof number);
}

static void put_text(struct machine *machine, const char *text)
{
    struct event_values values = {machine->numbers};
    event_put_text(&values, text);
    machine->numbers = values.numbers;
}

static void put_holder(struct machine *machine, int holder)
{
    if (holder >= FIRST_PLACE) {
        put(machine, holder == HOLDER_OUT ? 0 : holder);
        return;
    }
    // By name, since an event is read without its position.
    put(machine, -2 - machine->scene.piles[holder].owner);
    put_text(machine, machine->scene.piles[holder].name);
}

static void put_item(struct machine *machine, int number, sight watchers)
{
    const struct item *item = &machine->scene.items[number];
    put(machine, SIGHT_ALL - watchers);
    put(machine, item->face);
    put(machine, item->owner);
    put(machine, 2 * item->value + item->is_spent);
    if (machine->script->faces[item->face].look == LOOK_DIE)
        put(machine, (int)item->batch);
}

static bool begin(struct machine *machine)
{
    machine->numbers.size = 0;
    return machine->run->effects->events != NULL;
}

static void end(struct machine *machine, enum script_event type)
{
    struct effects *effects = machine->run->effects;
    effects_add(effects, (int)type, NOBODY, (const int *)(void *)machine->numbers.data,
                (int)(machine->numbers.size / sizeof(int)));
    if (effects->events->size > EVENT_BYTES_MAX)
        machine_fail(machine, "One action may log and move up to %d KB.", EVENT_BYTES_MAX / 1024);
}

void event_moved(struct machine *machine, int item, int from, sight watchers)
{
    if (!begin(machine))
        return;
    put_holder(machine, from);
    put_holder(machine, machine->scene.items[item].holder);
    put_item(machine, item, watchers);
    end(machine, EVENT_MOVED);
}

void event_item(struct machine *machine, enum script_event type, int item, sight audience)
{
    if (!begin(machine))
        return;
    put(machine, SIGHT_ALL - audience);
    put_holder(machine, machine->scene.items[item].holder);
    put_item(machine, item, machine->scene.items[item].seen);
    end(machine, type);
}

void event_shuffled(struct machine *machine, int holder)
{
    if (!begin(machine))
        return;
    put_holder(machine, holder);
    end(machine, EVENT_SHUFFLED);
}

// The value on top of the stack, which it pops.
static void put_value(struct machine *machine, const char *name, bool may_be_list)
{
    lua_State *lua = machine->lua;
    struct value value = value_at(machine, -1);
    bool is_table = value.kind == VALUE_TABLE || value.kind == VALUE_CONSTANT;
    // A face, or any other table with a name, is logged as that.
    if (is_table && lua_getfield(lua, -1, "name") == LUA_TSTRING) {
        lua_remove(lua, -2);
        value.kind = VALUE_TEXT;
    } else if (is_table) {
        lua_pop(lua, 1);
    }
    if (value.kind == VALUE_NUMBER || value.kind == VALUE_SEAT) {
        put(machine, (int)value.kind);
        put(machine, value.kind == VALUE_SEAT ? (int)value.number
                                              : need_number(machine, -1, INT_MIN, INT_MAX, name));
    } else if (value.kind == VALUE_TEXT) {
        put(machine, VALUE_TEXT);
        put_text(machine, need_text(machine, -1, LINE_BYTES_MAX, name));
    } else if (value.kind == VALUE_ITEM) {
        put(machine, VALUE_ITEM);
        put_item(machine, (int)value.number, machine->scene.seen_lately[value.number]);
    } else if (value.kind == VALUE_HOLDER) {
        put(machine, VALUE_HOLDER);
        put_holder(machine, (int)value.number);
    } else if (is_table && may_be_list && luaL_len(lua, -1) <= LISTED_MAX) {
        int length = (int)luaL_len(lua, -1);
        put(machine, TAG_LIST);
        put(machine, length);
        for (int i = 1; i <= length; i++) {
            lua_geti(lua, -1, i);
            put_value(machine, name, false);
        }
    } else {
        machine_fail(machine, "{%s} is %s, which cannot be logged.", name,
                     value_describe(machine, -1));
    }
    lua_pop(lua, 1);
}

bool line_next_name(const char *text, const char **at, char name[NAME_SIZE])
{
    for (const char *brace; (brace = strchr(*at, '{'));) {
        size_t size = strcspn(brace + 1, "}");
        bool is_name = brace[1 + size] && is_plain_name(brace + 1, size);
        *at = brace + 1;
        if (is_name && memmem(text, (size_t)(brace - text), brace, size + 2))
            continue;
        *put_bytes(name, brace + 1, is_name ? size : 0) = '\0';
        return true;
    }
    return false;
}

// Replaces each {name|one|many} by the form for that value: a number, or a list's length.
static const char *choose_plurals(struct machine *machine, const char *text)
{
    lua_State *lua = machine->lua;
    machine->text.size = 0;
    for (const char *brace; (brace = strchr(text, '{'));) {
        const char *one = brace + strcspn(brace, "|}");
        const char *many = *one == '|' ? one + 1 + strcspn(one + 1, "|}") : one;
        const char *end = many + strcspn(many, "}");
        bool is_plural = *many == '|' && *end;
        buffer_append(&machine->text, text, (size_t)(brace - text) + !is_plural);
        text = (is_plural ? end : brace) + 1;
        if (!is_plural)
            continue;
        lua_pushlstring(lua, brace + 1, (size_t)(one - brace - 1));
        if (!lua_istable(lua, 3) || lua_gettable(lua, 3) == LUA_TNIL)
            machine_fail(machine, "The line has %.*s, and its table of values has no such name.",
                         (int)(end + 1 - brace), brace);
        bool is_one = (lua_istable(lua, -1) ? luaL_len(lua, -1)
                                            : need_number(machine, -1, INT_MIN, INT_MAX,
                                                          "What a plural counts")) == 1;
        lua_pop(lua, 1);
        buffer_append(&machine->text, (is_one ? one : many) + 1,
                      (size_t)(is_one ? many - one : end - many) - 1);
    }
    buffer_append_text(&machine->text, text);
    return buffer_text(&machine->text);
}

void event_line(struct machine *machine, enum script_event type, sight readers)
{
    lua_State *lua = machine->lua;
    if (!begin(machine))
        return;
    const char *text =
        choose_plurals(machine, need_text(machine, 2, LINE_BYTES_MAX, "A line of the log"));
    put(machine, SIGHT_ALL - readers);
    put_text(machine, text);
    char name[NAME_SIZE];
    for (const char *at = text; line_next_name(text, &at, name);) {
        if (!*name)
            machine_fail(machine, "In a line of the log, { begins a name, as in {seat}.");
        if (!lua_istable(lua, 3) || lua_getfield(lua, 3, name) == LUA_TNIL)
            machine_fail(machine, "The line has {%s}, and its table of values does not.", name);
        put_value(machine, name, true);
    }
    end(machine, type);
}
