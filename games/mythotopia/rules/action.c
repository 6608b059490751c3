#include "games/mythotopia/rules/action.h"

#include "common/base/json_fields.h"
#include "common/game_kit.h"

_Static_assert(sizeof(struct action) <= sizeof(union action_space), "An action must fit.");

const char *const myth_action_keys[] = {
    "invade",      "placeArmies", "removeArmies",    "placeShips", "removeShips",
    "endWar",      "buy",         "draft",           "reserve",    "discard",
    "removeCards", "build",       "playCard",        "patronage",  "pass",
    "endTurn",     "endGame",     "returnProvinces", NULL,
};

const char *const myth_structure_keys[] = {"city", "castle", "road", NULL};

enum value_type {
    VALUE_STRUCTURE,
    VALUE_CARD,
    VALUE_PROVINCE,
    VALUE_SEA,
    VALUE_SEAT,
    VALUE_COUNT,
    VALUE_QUANTITY,
    VALUE_CARDS,
    VALUE_PROVINCES
};

// X(name, key, member, type), in the order that they are written.
#define FIELD_LIST(X)                               \
    X(STRUCTURE, "structure", structure, STRUCTURE) \
    X(CARD, "card", card, CARD)                     \
    X(PROVINCE, "province", province, PROVINCE)     \
    X(TO, "to", to, PROVINCE)                       \
    X(SEA, "sea", sea, SEA)                         \
    X(RIVAL, "rival", rival, SEAT)                  \
    X(TAKE, "take", take, CARD)                     \
    X(ARMIES, "armies", armies, COUNT)              \
    X(SHIPS, "ships", ships, COUNT)                 \
    X(CARDS, "cards", chosen, CARDS)                \
    X(PROVINCES, "provinces", chosen, PROVINCES)    \
    X(CARDS_USED, "cardsUsed", cards_used, CARDS)   \
    X(FROM, "from", from, PROVINCE)                 \
    X(QUANTITY, "quantity", quantity, QUANTITY)

enum {
#define X(name, key, member, type) FIELD_##name,
    FIELD_LIST(X)
#undef X
    FIELD_COUNT
};

enum {
#define X(name, key, member, type) HAS_##name = 1 << FIELD_##name,
    FIELD_LIST(X)
#undef X
    OPTIONAL_FIELDS = HAS_ARMIES | HAS_SHIPS | HAS_FROM | HAS_QUANTITY
};

static const struct field {
    const char *key;
    size_t offset;
    enum value_type type;
} fields[] = {
#define X(name, key, member, type) {key, offsetof(struct action, member), VALUE_##type},
    FIELD_LIST(X)
#undef X
};

static const int fields_by_kind[ACTION_KIND_COUNT] = {
    [ACTION_INVADE] = HAS_PROVINCE | HAS_CARDS_USED | HAS_FROM | HAS_QUANTITY,
    [ACTION_PLACE_ARMIES] = HAS_PROVINCE | HAS_CARDS_USED | HAS_QUANTITY,
    [ACTION_REMOVE_ARMIES] = HAS_PROVINCE | HAS_QUANTITY,
    [ACTION_PLACE_SHIPS] = HAS_SEA | HAS_CARDS_USED | HAS_QUANTITY,
    [ACTION_REMOVE_SHIPS] = HAS_SEA | HAS_QUANTITY,
    [ACTION_END_WAR] = HAS_PROVINCE,
    [ACTION_BUY] = HAS_ARMIES | HAS_SHIPS | HAS_CARDS_USED,
    [ACTION_DRAFT] = HAS_CARD | HAS_CARDS_USED,
    [ACTION_RESERVE] = HAS_CARDS,
    [ACTION_DISCARD] = HAS_CARDS,
    [ACTION_REMOVE_CARDS] = HAS_CARDS,
    [ACTION_BUILD] = HAS_STRUCTURE | HAS_PROVINCE | HAS_CARDS_USED,
    [ACTION_PLAY_CARD] = HAS_CARD,
    [ACTION_PATRONAGE] = HAS_CARDS_USED,
    [ACTION_RETURN_PROVINCES] = HAS_PROVINCES,
};

static const int fields_by_card[CARD_COUNT] = {
    [CARD_DIPLOMAT] = HAS_PROVINCE,
    [CARD_COUNSELLOR] = HAS_CARDS,
    [CARD_MARAUDERS] = HAS_PROVINCE | HAS_RIVAL,
    [CARD_MERCENARY] = HAS_PROVINCE | HAS_CARDS_USED,
    [CARD_MYSTIC] = HAS_TAKE,
    [CARD_PHILOSOPHER] = HAS_TAKE,
};

// The structure and the card come first, since the other fields depend on them.
static bool has_field(const struct action *action, int field)
{
    int present = fields_by_kind[action->kind];
    if (action->structure == STRUCTURE_ROAD)
        present |= HAS_TO;
    if (action->kind == ACTION_PLAY_CARD && action->card != NONE)
        present |= fields_by_card[action->card];
    return present >> field & 1;
}

static bool parse_key(const struct myth_setup *setup, const struct field *field, const cJSON *item,
                      int *value, struct error *error)
{
    const char *noun = "province";
    const char *key = cJSON_GetStringValue(item);
    if (!key)
        return error_set(error, ERROR_INVALID_FIELD, "\"%s\" takes keys, which are strings.",
                         field->key);
    if (field->type == VALUE_CARD || field->type == VALUE_CARDS) {
        noun = "card";
        *value = myth_find_card(setup, key);
    } else if (field->type == VALUE_SEA) {
        noun = "sea";
        *value = myth_find_sea(&setup->world, key);
    } else {
        *value = myth_find_province(&setup->world, key);
    }
    if (*value == NONE)
        return error_set(error, ERROR_INVALID_FIELD, "\"%s\": this game has no %s \"%.60s\".",
                         field->key, noun, key);
    return true;
}

static bool parse_keys(const struct myth_setup *setup, const struct field *field, const cJSON *list,
                       struct set *members, struct error *error)
{
    const cJSON *item;
    if (!cJSON_IsArray(list) || !list->child || cJSON_GetArraySize(list) > CARD_LIST_MAX)
        return error_set(error, ERROR_INVALID_FIELD, "\"%s\" must be a list of 1 to %d keys.",
                         field->key, CARD_LIST_MAX);
    cJSON_ArrayForEach (item, list) {
        int member = NONE;
        if (!parse_key(setup, field, item, &member, error))
            return false;
        if (set_has(*members, member))
            return error_set(error, ERROR_INVALID_FIELD, "\"%s\" has \"%s\" twice.", field->key,
                             key_of(setup, member));
        set_add(members, member);
    }
    return true;
}

static bool parse_field(const struct myth_setup *setup, const struct field *field,
                        const cJSON *json, void *value, struct error *error)
{
    switch (field->type) {
    case VALUE_STRUCTURE:
        return json_read_choice(json, field->key, myth_structure_keys, value, error);
    case VALUE_SEAT:
        return json_read_int(json, field->key, 0, setup->seat_count - 1, value, error);
    case VALUE_COUNT:
        *(int *)value = 0;
        return json_read_int(json, field->key, 0, PIECES_MAX, value, error);
    case VALUE_QUANTITY:
        return json_read_int(json, field->key, 1, PIECES_MAX, value, error);
    case VALUE_CARDS:
    case VALUE_PROVINCES:
        return parse_keys(setup, field, json_get(json, field->key), value, error);
    default: {
        const cJSON *item = json_get(json, field->key);
        return !item || parse_key(setup, field, item, value, error);
    }
    }
}

static bool check_no_other_fields(const struct action *action, const cJSON *json,
                                  struct error *error)
{
    const char *known[FIELD_COUNT + 2] = {"action"};
    for (int i = 0, count = 1; i < FIELD_COUNT; i++) {
        if (has_field(action, i))
            known[count++] = fields[i].key;
    }
    return json_check_object(json, "This action", known, error);
}

static bool parse_fields(const struct myth_setup *setup, const cJSON *json, int first, int end,
                         struct action *action, struct error *error)
{
    for (int i = first; i < end; i++) {
        if (!has_field(action, i))
            continue;
        if (!(OPTIONAL_FIELDS >> i & 1) && !json_require(json, fields[i].key, error))
            return false;
        if (!parse_field(setup, &fields[i], json, (char *)action + fields[i].offset, error))
            return false;
    }
    return true;
}

bool myth_parse_action(const struct myth_setup *setup, const cJSON *json, struct action *action,
                       struct error *error)
{
    *action = blank_action(NONE);
    if (!read_action_kind(json, myth_action_keys, &action->kind, error) ||
        !parse_fields(setup, json, 0, FIELD_PROVINCE, action, error) ||
        !check_no_other_fields(action, json, error) ||
        !parse_fields(setup, json, FIELD_PROVINCE, FIELD_COUNT, action, error))
        return false;
    if (action->kind == ACTION_BUY && action->armies + action->ships == 0)
        return error_set(error, ERROR_INVALID_FIELD, "\"armies\" or \"ships\" must be 1 or more.");
    return true;
}

static void write_field(const struct myth_setup *setup, const struct field *field,
                        const void *member, struct json_writer *json)
{
    if (field->type == VALUE_CARDS || field->type == VALUE_PROVINCES) {
        myth_write_cards(setup, field->key, *(const struct set *)member, json);
        return;
    }
    int value = *(const int *)member;
    if (value == NONE)
        return;
    if (field->type == VALUE_STRUCTURE)
        json_field_string(json, field->key, myth_structure_keys[value]);
    else if (field->type == VALUE_CARD || field->type == VALUE_PROVINCE)
        json_field_string(json, field->key, key_of(setup, value));
    else if (field->type == VALUE_SEA)
        json_field_string(json, field->key, setup->world.seas[value].label.key);
    else
        json_field_int(json, field->key, value);
}

static bool is_secret(const struct action *action, int field)
{
    return field == FIELD_TAKE || field == FIELD_PROVINCES ||
           (field == FIELD_CARDS && action->kind != ACTION_RESERVE);
}

void myth_write_action(const struct myth_setup *setup, const struct action *action,
                       bool with_secrets, struct json_writer *json)
{
    json_object_begin(json);
    json_field_string(json, "action", myth_action_keys[action->kind]);
    for (int i = 0; i < FIELD_COUNT; i++) {
        if (!has_field(action, i))
            continue;
        if (with_secrets || !is_secret(action, i))
            write_field(setup, &fields[i], (const char *)action + fields[i].offset, json);
        else if (i != FIELD_TAKE)
            json_field_int(json, "count", set_count(action->chosen));
    }
    json_object_end(json);
}
