// One field of a decision: its choices, and the label by which an action names each.
#include "common/script/names.h"
#include "common/script/offers.h"
#include "common/script/scene.h"

enum {
    WORD_BYTES_MAX = 100,
    REASON_BYTES_MAX = 300,
    FANNED_NUMBERS_MAX = 200,
    SLOTS_MAX = 32768
};

struct reading {
    struct machine *machine;
    const char *name;
    bool is_public;
    struct field field;
    uint32_t mask;                  // of `slots`
    int16_t *slots;                 // a hash table of this field's choices, by label; -1 is free
    uint64_t items[ITEMS_MAX / 64]; // those that it has
};

uint32_t offers_add_text(struct machine *machine, const char *text)
{
    size_t offset = machine->text.size;
    buffer_append(&machine->text, text, strlen(text) + 1);
    return (uint32_t)offset;
}

// "a1" for the only piece there, and otherwise as in "hand@1#3".
static void append_place_of(struct machine *machine, int item)
{
    const struct scene *scene = &machine->scene;
    int holder = scene->items[item].holder;
    append_holder_name(&machine->text, machine->run->setup->board, pile_of(&scene->it, holder),
                       holder);
    if (holder >= FIRST_PLACE && scene->sizes[holder] == 1)
        return;
    buffer_append_char(&machine->text, '#');
    buffer_append_int(&machine->text, item - scene_first(scene, holder) + 1);
}

static void label_item(struct machine *machine, int number, bool by_place)
{
    const struct item *item = &machine->scene.items[number];
    const struct face *face = &machine->script->faces[item->face];
    struct json_writer json = {.out = &machine->text};
    if (item->holder == HOLDER_OUT)
        machine_fail(machine, "What has been removed from the game cannot be chosen.");
    if (by_place || item->holder >= FIRST_PLACE || !sight_has(item->seen, machine->run->seat)) {
        buffer_append_char(json.out, '"');
        append_place_of(machine, number);
        buffer_append_char(json.out, '"');
    } else if (face->look != LOOK_DIE) {
        json_string(&json, face->key);
    } else if (face->sides && item->value) {
        json_tree(&json, cJSON_GetArrayItem(face->sides, item->value - 1));
    } else {
        json_int(&json, item->value);
    }
}

static bool is_private(const struct machine *machine, const struct item *item)
{
    return item->seen != SIGHT_ALL && sight_has(item->seen, machine->run->seat);
}

static bool is_die(const struct machine *machine, const struct item *item)
{
    return machine->script->faces[item->face].look == LOOK_DIE;
}

static bool have_like_backs(const struct machine *machine, const struct item *left,
                            const struct item *right)
{
    return left->holder == right->holder && left->owner == right->owner &&
           (left->value == right->value || is_die(machine, left)) &&
           left->is_spent == right->is_spent && left->seen == right->seen;
}

// Everyone reads a public answer, so its labels must not show whether the seat has a like card
// elsewhere. Only items that lie as its first private one does go by their keys, and any whose
// face is the only one of its kind.
static bool could_tell_of_a_twin(struct machine *machine, const struct item *item)
{
    if (!is_private(machine, item))
        return false;
    const struct item *items = machine->scene.items;
    const struct item *first = items;
    while (!is_private(machine, first) || is_die(machine, first) != is_die(machine, item))
        first++;
    machine_charge(machine, (first - items) / 16);
    if (have_like_backs(machine, first, item))
        return false;
    int copies = 0;
    for (int i = 0; i < machine->scene.it.item_count; i++)
        copies += items[i].face == item->face;
    machine_charge(machine, machine->scene.it.item_count / 16);
    return copies > 1 || is_die(machine, item);
}

// Unless it is an item or a holder, the value is on top of the stack.
static void label(const struct reading *reading, struct choice *choice, bool by_place)
{
    struct machine *machine = reading->machine;
    struct json_writer json = {.out = &machine->text};
    choice->label = (uint32_t)machine->text.size;
    if (choice->kind == VALUE_ITEM) {
        const struct item *item = &machine->scene.items[choice->number];
        label_item(machine, choice->number,
                   by_place || (reading->is_public && could_tell_of_a_twin(machine, item)));
    } else if (choice->kind == VALUE_HOLDER) {
        buffer_append_char(json.out, '"');
        append_holder_name(json.out, machine->run->setup->board,
                           pile_of(&machine->scene.it, choice->number), choice->number);
        buffer_append_char(json.out, '"');
    } else if (choice->kind == VALUE_NUMBER || choice->kind == VALUE_SEAT) {
        json_int(&json, choice->number);
    } else if (choice->kind == VALUE_FLAG) {
        json_bool(&json, choice->number);
    } else if (choice->kind == VALUE_TEXT) {
        json_string(&json, lua_tostring(machine->lua, -1));
    } else if (choice->kind == VALUE_CONSTANT &&
               lua_getfield(machine->lua, -1, "key") == LUA_TSTRING) {
        json_string(&json, need_text(machine, -1, WORD_BYTES_MAX, "A choice's key"));
        lua_pop(machine->lua, 1);
    } else {
        machine_fail(machine,
                     "`%s` has a choice that an action could not name. Offer cards, places, "
                     "piles, seats, strings or whole numbers.",
                     reading->name);
    }
    buffer_append_char(json.out, '\0');
}

// The slot of the first choice with that label, or a free one.
static int16_t *find_slot(const struct reading *reading, uint32_t offset)
{
    const struct machine *machine = reading->machine;
    const char *text = machine->text.data + offset;
    uint32_t hash = 2166136261U;
    for (const char *at = text; *at; at++)
        hash = (hash ^ (unsigned char)*at) * 16777619U;
    for (;; hash++) {
        int16_t *slot = &reading->slots[hash & reading->mask];
        if (*slot < 0 ||
            strcmp(machine->text.data + building_choice(machine, *slot)->label, text) == 0)
            return slot;
    }
}

static bool are_twins(const struct machine *machine, const struct choice *one,
                      const struct choice *other)
{
    if (one->kind != other->kind || one->is_open != other->is_open)
        return false;
    if (one->kind != VALUE_ITEM)
        return one->number == other->number;
    const struct item *left = &machine->scene.items[one->number];
    const struct item *right = &machine->scene.items[other->number];
    return have_like_backs(machine, left, right) && left->value == right->value;
}

static bool is_new_item(struct reading *reading, int item)
{
    uint64_t bit = UINT64_C(1) << (item % 64);
    bool is_new = !(reading->items[item / 64] & bit);
    reading->items[item / 64] |= bit;
    return is_new;
}

static void relabel_by_place(const struct reading *reading, struct choice *choice, int index)
{
    label(reading, choice, true);
    int16_t *slot = find_slot(reading, choice->label);
    if (*slot >= 0)
        machine_fail(reading->machine, "`%s` has two choices that are both called %.60s.",
                     reading->name, reading->machine->text.data + choice->label);
    *slot = (int16_t)index;
}

// Of two that want one label, the higher claim keeps it, wherever they are in the list. So no label
// depends on a card that fewer can see, or that cannot be chosen.
static int claim_of(const struct machine *machine, const struct choice *choice)
{
    bool is_in_view =
        choice->kind != VALUE_ITEM || machine->scene.items[choice->number].seen == SIGHT_ALL;
    return is_in_view ? 2 : choice->is_open;
}

// For a choice whose label `first` has already. False if it is to be left out.
//
// Where everyone sees two like cards, each has a label of its own, since the rules may tell them
// apart. In a hand they share one, or an answer would tell of the other.
static bool tell_apart(const struct reading *reading, struct choice *choice, struct choice *first,
                       int index)
{
    struct machine *machine = reading->machine;
    bool is_list = reading->field.shape == FIELD_LIST;
    bool are_alike = are_twins(machine, first, choice);
    bool is_item = choice->kind == VALUE_ITEM;
    bool is_in_view = is_item && machine->scene.items[choice->number].seen == SIGHT_ALL;
    if (are_alike && !is_item &&
        (!is_list || choice->kind == VALUE_HOLDER || choice->kind == VALUE_SEAT))
        return false;
    if (!are_alike || is_in_view)
        relabel_by_place(reading, choice, index);
    if (are_alike && (is_list || !is_in_view)) {
        building_choice(machine, first->last_twin)->next_twin = (int16_t)index;
        first->last_twin = (int16_t)index;
        first->copies++;
        choice->copies = 0;
    }
    return true;
}

// The value is on top of the stack.
static void add_choice(struct reading *reading, uint32_t reason)
{
    struct machine *machine = reading->machine;
    struct value value = value_at(machine, -1);
    int index = reading->field.first + reading->field.count;
    struct choice choice = {.reason = reason,
                            .number = (int)value.number,
                            .next = NO_FIELD,
                            .copies = 1,
                            .next_twin = -1,
                            .last_twin = (int16_t)index,
                            .kind = (uint8_t)value.kind,
                            .is_open = !reason};
    machine_charge(machine, 16);
    if (value.kind == VALUE_ITEM && !is_new_item(reading, choice.number))
        return;
    if (value.kind == VALUE_NUMBER)
        need_number(machine, -1, INT_MIN, INT_MAX, "A choice");
    if (value.kind == VALUE_TEXT)
        choice.word = offers_add_text(machine, need_text(machine, -1, WORD_BYTES_MAX, "A choice"));
    label(reading, &choice, false);
    int16_t *slot = find_slot(reading, choice.label);
    int rival = *slot;
    bool displaces = rival >= 0 && claim_of(machine, &choice) >
                                       claim_of(machine, building_choice(machine, rival));
    if (rival < 0 || displaces)
        *slot = (int16_t)index;
    else if (!tell_apart(reading, &choice, building_choice(machine, rival), index))
        return;
    buffer_append(&machine->choices, &choice, sizeof choice);
    for (; displaces && rival >= 0; rival = building_choice(machine, rival)->next_twin)
        relabel_by_place(reading, building_choice(machine, rival), rival);
    reading->field.count++;
    reading->field.open_count += choice.is_open;
}

// `reasons` is the stack's index of a table by the same numbers as the list, or 0.
static void read_choices(struct reading *reading, int list, int reasons)
{
    struct machine *machine = reading->machine;
    lua_State *lua = machine->lua;
    struct value from = value_at(machine, list);
    bool is_range = reading->field.shape == FIELD_RANGE;
    if (!is_range && from.kind != VALUE_HOLDER && !value_is_table(machine, list))
        machine_fail(machine, "`%s` must be a pile, a list, a `pick` or a `range`, and is %s.",
                     reading->name, value_describe(machine, list));
    int64_t count = is_range ? reading->field.max - reading->field.min + 1 : luaL_len(lua, list);
    if (reading->field.first + count > CHOICES_MAX)
        machine_fail(machine, "A seat may have up to %d things to choose from.", CHOICES_MAX);
    int16_t slots[SLOTS_MAX];
    for (reading->mask = 3; reading->mask < 2 * count;)
        reading->mask = 2 * reading->mask + 1;
    reading->slots = memset(slots, 0xFF, (reading->mask + 1) * sizeof *slots);
    int first_item = from.kind == VALUE_HOLDER ? scene_first(&machine->scene, (int)from.number) : 0;
    for (int i = 0, top = lua_gettop(lua); i < count; i++, lua_settop(lua, top)) {
        uint32_t reason = 0;
        if (reasons && lua_geti(lua, reasons, i + 1) != LUA_TNIL)
            reason = offers_add_text(machine, need_text(machine, -1, REASON_BYTES_MAX, "A reason"));
        if (is_range)
            lua_pushinteger(lua, reading->field.min + i);
        else if (from.kind == VALUE_HOLDER)
            push_handle(lua, VALUE_ITEM, first_item + i);
        else
            lua_geti(lua, list, i + 1);
        add_choice(reading, reason);
    }
    reading->slots = NULL;
}

static int read_bound(struct machine *machine, int spec, const char *key, int min, int max)
{
    lua_getfield(machine->lua, spec, key);
    return need_number(machine, -1, min, max, "Each number of a `pick` or a `range`");
}

// What `pick`, `range` and `unless` give is a table with the keys that are read here.
struct field offers_read_field(struct machine *machine, const char *name, bool is_public,
                               bool fans_out)
{
    lua_State *lua = machine->lua;
    int spec = lua_gettop(lua);
    luaL_checkstack(lua, 16, NULL);
    int first = (int)(machine->choices.size / sizeof(struct choice));
    struct reading reading = {
        machine, name, is_public,
        .field = {offers_add_text(machine, name), FIELD_ONE, 1, 1, first, .next = NO_FIELD}};
    struct field *field = &reading.field;
    if (!lua_istable(lua, spec) || lua_getfield(lua, spec, "_from") == LUA_TNIL) {
        read_choices(&reading, spec, 0);
    } else if (lua_isinteger(lua, -1)) {
        field->shape = FIELD_RANGE;
        field->min = read_bound(machine, spec, "_from", -1000000000, 1000000000);
        field->max = read_bound(machine, spec, "_to", -1000000000, 1000000000);
        if (fans_out && field->max - field->min >= FANNED_NUMBERS_MAX)
            machine_fail(machine, "`%s` comes before a function, so it may have up to %d numbers.",
                         name, FANNED_NUMBERS_MAX);
        if (fans_out) {
            read_choices(&reading, spec, 0);
            field->shape = FIELD_ONE;
            field->min = field->max = 1;
        }
    } else {
        bool has_reasons = lua_getfield(lua, spec, "_reasons") != LUA_TNIL;
        if (lua_getfield(lua, spec, "_most") != LUA_TNIL) {
            if (fans_out)
                machine_fail(machine, "`%s` is a `pick`, so no function can come after it.", name);
            field->shape = FIELD_LIST;
            field->min = read_bound(machine, spec, "_least", 0, PICKS_MAX);
            field->max = read_bound(machine, spec, "_most", 0, INT_MAX);
        }
        read_choices(&reading, spec + 1, has_reasons ? spec + 2 : 0);
        int most = field->open_count < PICKS_MAX ? field->open_count : PICKS_MAX;
        if (field->shape == FIELD_LIST && field->max > most)
            field->max = most;
    }
    lua_settop(lua, spec - 1);
    return *field;
}
