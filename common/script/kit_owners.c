// What `g` and the seats have besides the script's own values: piles, secrets, counters and scores.
// These are kept in the scene, and found by name when the table itself has no such field.
#include "common/base/json_fields.h"
#include "common/script/kit.h"
#include "common/script/scene.h"

enum {
    NUMBER_MAX = 1000000000
};

struct sought {
    int owner;
    char name[NAME_SIZE]; // padded with zeros; empty if nothing could be called so
};

int kit_owner(lua_State *lua)
{
    const struct machine *machine = machine_of(lua);
    const void *self = lua_topointer(lua, 1);
    for (int seat = 0; self != machine->game_table; seat++) {
        if (seat == machine->run->setup->seat_count)
            kit_self(lua, VALUE_GAME);
        if (self == machine->seat_tables[seat])
            return seat;
    }
    return NOBODY;
}

// The owner and the name are at 1 and 2.
static struct sought sought_of(lua_State *lua)
{
    struct sought sought = {kit_owner(lua), ""};
    size_t size = 0;
    const char *name = lua_type(lua, 2) == LUA_TSTRING ? lua_tolstring(lua, 2, &size) : NULL;
    if (name && size < NAME_SIZE)
        memcpy(sought.name, name, size);
    return sought;
}

static int find_pile(struct machine *machine, const struct sought *sought)
{
    const struct scene *scene = &machine->scene;
    machine_charge(machine, 4 + (scene->it.pile_count + scene->it.counter_count) / 8);
    for (int i = 0; i < scene->it.pile_count; i++) {
        if (scene->piles[i].owner == sought->owner &&
            memcmp(scene->piles[i].name, sought->name, NAME_SIZE) == 0)
            return i;
    }
    return -1;
}

static struct counter *find_counter(struct scene *scene, const struct sought *sought)
{
    for (struct counter *counter = scene->counters;
         counter < scene->counters + scene->it.counter_count; counter++) {
        if (counter->owner == sought->owner && memcmp(counter->name, sought->name, NAME_SIZE) == 0)
            return counter;
    }
    return NULL;
}

// A secret stands for its one die.
static int give_pile(struct machine *machine, int pile)
{
    const struct scene *scene = &machine->scene;
    if (scene->piles[pile].kind == PILE_SECRET && scene->sizes[pile] > 0)
        push_handle(machine->lua, VALUE_ITEM, scene_item(scene, pile, 0));
    else
        push_handle(machine->lua, VALUE_HOLDER, pile);
    return 1;
}

// Its upvalue is the table of members, as for the next.
int kit_read_owner(lua_State *lua)
{
    struct machine *machine = machine_of(lua);
    if (kit_push_member(lua, lua_upvalueindex(1)))
        return 1;
    struct sought sought = sought_of(lua);
    int pile = find_pile(machine, &sought);
    if (pile >= 0)
        return give_pile(machine, pile);
    const struct counter *counter = find_counter(&machine->scene, &sought);
    if (counter && counter->kind == COUNTER_NUMBER)
        lua_pushinteger(lua, counter->number);
    else if (counter && counter->kind == COUNTER_TEXT)
        lua_pushstring(lua, counter->text);
    else
        push_seat(lua, counter && counter->kind == COUNTER_SEAT ? counter->number : NOBODY);
    return 1;
}

// From the value at 3.
static void set_counter(struct machine *machine, struct counter *counter)
{
    struct value value = value_at(machine, 3);
    scene_will_change(machine);
    if (value.kind == VALUE_NIL) {
        counter->kind = COUNTER_EMPTY;
    } else if (value.kind == VALUE_SEAT) {
        counter->kind = COUNTER_SEAT;
        counter->number = (int)value.number;
    } else if (value.kind == VALUE_TEXT) {
        counter->kind = COUNTER_TEXT;
        memcpy(counter->text, need_text(machine, 3, sizeof counter->text - 1, counter->name),
               value.text.size + 1);
    } else if (value.kind == VALUE_NUMBER) {
        counter->kind = COUNTER_NUMBER;
        counter->number = need_number(machine, 3, -NUMBER_MAX, NUMBER_MAX, counter->name);
    } else {
        machine_fail(machine,
                     "The counter `%s` may hold a whole number, a string, a seat or nil, not %s.",
                     counter->name, value_describe(machine, 3));
    }
}

int kit_write_owner(lua_State *lua)
{
    struct machine *machine = machine_of(lua);
    struct sought sought = sought_of(lua);
    struct counter *counter = find_counter(&machine->scene, &sought);
    int pile = find_pile(machine, &sought);
    lua_pushvalue(lua, 2);
    if (sought.owner != NOBODY && strcmp(sought.name, "score") == 0) {
        scene_will_change(machine);
        machine->scene.it.standing.scores[sought.owner] =
            need_number(machine, 3, -NUMBER_MAX, NUMBER_MAX, "A score");
    } else if (counter) {
        set_counter(machine, counter);
    } else if (pile >= 0) {
        machine_fail(machine, "`%s` cannot be replaced. %s", sought.name,
                     machine->scene.piles[pile].kind == PILE_SECRET
                         ? "Set its `value`."
                         : "Move things to it and from it.");
    } else if (lua_rawget(lua, lua_upvalueindex(1)) != LUA_TNIL) {
        machine_fail(machine, "`%s` is the kit's own, and cannot be set. Choose another name.",
                     sought.name);
    } else {
        lua_settop(lua, 3);
        lua_rawset(lua, 1);
    }
    return 0;
}

static struct sought need_free_name(struct machine *machine)
{
    lua_State *lua = machine->lua;
    struct sought sought = sought_of(lua);
    scene_will_change(machine);
    const char *name = need_text(machine, 2, TEXT_BYTES_MAX, "Its name");
    if (!is_plain_name(name, strlen(name)))
        machine_fail(machine, "A name has up to %d letters, digits and _.", NAME_SIZE - 1);
    // An empty counter reads as nil, and so does `board` in a game with none.
    if (lua_getfield(lua, 1, name) != LUA_TNIL || find_counter(&machine->scene, &sought) ||
        (sought.owner == NOBODY && strcmp(name, "board") == 0))
        machine_fail(machine, "The name `%s` is taken.", name);
    lua_pop(lua, 1);
    return sought;
}

static int make_pile(struct machine *machine, enum pile_kind kind, int seen_by)
{
    struct scene *scene = &machine->scene;
    struct sought sought = need_free_name(machine);
    if (scene->it.pile_count == PILES_MAX)
        machine_fail(machine, "A game may have up to %d piles and secrets.", PILES_MAX);
    struct pile *pile = &scene->piles[scene->it.pile_count];
    *pile = (struct pile){.owner = (int8_t)sought.owner, (uint8_t)seen_by, (uint8_t)kind};
    memcpy(pile->name, sought.name, NAME_SIZE);
    return scene->it.pile_count++;
}

int kit_make_pile(lua_State *lua)
{
    enum {
        SEEN_BY = 4,
        CARDS,
        DICE,
        SIDES
    };
    struct machine *machine = machine_of(lua);
    kit_owner(lua);
    const char *const *settings = WORDS("seen_by", "cards", "dice", "sides");
    need_settings(machine, 3, settings);
    for (; *settings; settings++)
        lua_getfield(lua, 3, *settings);
    int seen_by =
        lua_isstring(lua, SEEN_BY) ? words_find(seen_by_keys, lua_tostring(lua, SEEN_BY)) : -1;
    if (seen_by < 0)
        machine_fail(machine, "A pile needs `seen_by`: \"all\", \"owner\" or \"nobody\".");
    bool has_dice = !lua_isnil(lua, DICE);
    int made = make_pile(machine, has_dice ? PILE_DICE : PILE_CARDS, seen_by);
    if (!lua_isnil(lua, CARDS))
        kit_add(machine, CARDS, made, NOBODY, NULL);
    if (lua_isnil(lua, SIDES)) {
        lua_pushinteger(lua, 6);
        lua_replace(lua, SIDES);
    }
    for (int left = has_dice ? need_number(machine, DICE, 0, 100, "`dice`") : 0; left > 0; left--)
        kit_add_die(machine, SIDES, made);
    return give_pile(machine, made);
}

int kit_make_secret(lua_State *lua)
{
    struct machine *machine = machine_of(lua);
    lua_settop(lua, 3);
    int made = make_pile(machine, PILE_SECRET, SEEN_BY_OWNER);
    kit_add_die(machine, 3, made);
    return give_pile(machine, made);
}

int kit_make_counter(lua_State *lua)
{
    struct machine *machine = machine_of(lua);
    struct scene *scene = &machine->scene;
    lua_settop(lua, 3);
    struct sought sought = need_free_name(machine);
    if (scene->it.counter_count == COUNTERS_MAX)
        machine_fail(machine, "A game may have up to %d counters.", COUNTERS_MAX);
    struct counter *counter = &scene->counters[scene->it.counter_count++];
    *counter = (struct counter){.owner = (int8_t)sought.owner};
    memcpy(counter->name, sought.name, NAME_SIZE);
    set_counter(machine, counter);
    return 0;
}
