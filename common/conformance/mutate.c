#include "common/conformance/mutate.h"

#include "common/base/json_reader.h"
#include "common/base/memory.h"

enum {
    DONOR_TRIES = 20,
    LONG_LIST = 300
};

enum mutation {
    REMOVE,
    MAKE_ODD,
    NUDGE,
    SWAP,
    GRAFT,
    MUTATION_COUNT
};

struct place {
    cJSON *parent;
    cJSON *item; // NULL if the tree is empty
};

// By a walk from the top, so that a large branch does not crowd out the small ones.
static struct place pick_place(const cJSON *tree, struct quick_rng *rng)
{
    struct place place = {.item = (cJSON *)tree};
    do {
        place.parent = place.item;
        place.item =
            cJSON_GetArrayItem(place.parent, quick_below(rng, cJSON_GetArraySize(place.parent)));
    } while (place.item && place.item->child && quick_below(rng, 4) > 0);
    return place;
}

static cJSON *odd_value(struct quick_rng *rng)
{
    static const char *const values[] = {
        "null",  "true", "-1",   "0",           "1",          "2",  "0.5", "255",    "256",
        "65536", "1e30", "\"\"", "\"é\\\"%s\"", "2147483647", "[]", "{}",  "[null]", "[[]]"};
    const char *text = values[quick_below(rng, COUNT_OF(values))];
    return json_parse(text, strlen(text), NULL);
}

static cJSON *value_like(const cJSON *model, const cJSON *donor, struct quick_rng *rng)
{
    for (int i = 0; i < DONOR_TRIES; i++) {
        const cJSON *item = pick_place(donor, rng).item;
        if (item && item->type == model->type)
            return cJSON_Duplicate(item, true);
    }
    return odd_value(rng);
}

static void set_field(cJSON *object, const char *key, cJSON *value)
{
    if (cJSON_GetObjectItemCaseSensitive(object, key))
        cJSON_ReplaceItemInObjectCaseSensitive(object, key, value);
    else
        cJSON_AddItemToObject(object, key, value);
}

static void replace(struct place place, cJSON *value)
{
    if (cJSON_IsObject(place.parent))
        set_field(place.parent, place.item->string, value);
    else
        cJSON_ReplaceItemViaPointer(place.parent, place.item, value);
}

// A list gets more items. An object gets a field that the donor has somewhere, which finds the
// optional fields that no listed action shows.
static void graft(struct place place, const cJSON *donor, struct quick_rng *rng)
{
    if (cJSON_IsArray(place.parent)) {
        for (int left = quick_below(rng, 16) ? 1 : LONG_LIST; left > 0; left--)
            cJSON_AddItemToArray(place.parent, value_like(place.item, donor, rng));
        return;
    }
    const cJSON *field = pick_place(donor, rng).item;
    if (field && field->string)
        set_field(place.parent, field->string, cJSON_Duplicate(field, true));
}

static void mutate_once(cJSON *tree, const cJSON *donor, struct quick_rng *rng)
{
    struct place place = pick_place(tree, rng);
    if (!place.item)
        return;
    enum mutation mutation = (enum mutation)quick_below(rng, MUTATION_COUNT);
    if (mutation == REMOVE)
        cJSON_Delete(cJSON_DetachItemViaPointer(place.parent, place.item));
    else if (mutation == MAKE_ODD)
        replace(place, odd_value(rng));
    else if (mutation == NUDGE && cJSON_IsNumber(place.item))
        cJSON_SetNumberHelper(place.item, place.item->valuedouble + (quick_below(rng, 2) ? 1 : -1));
    else if (mutation == GRAFT)
        graft(place, donor, rng);
    else
        replace(place, value_like(place.item, donor, rng));
}

cJSON *mutate_json(const cJSON *original, const cJSON *donor, struct quick_rng *rng)
{
    cJSON *mutant = memory_require(cJSON_Duplicate(original, true));
    do
        mutate_once(mutant, donor, rng);
    while (quick_below(rng, 4) == 0);
    return mutant;
}
