#include "games/mythotopia/rules/map.h"

#include "common/base/json_fields.h"

enum {
    STRENGTH_MAX = 99
};

static const char *const border_keys[] = {"open", "hills", "mountains", "coast", NULL};

int myth_find_province(const struct world *world, const char *key)
{
    for (int i = 0; i < world->province_count; i++) {
        if (strcmp(world->provinces[i].label.key, key) == 0)
            return i;
    }
    return NONE;
}

int myth_find_sea(const struct world *world, const char *key)
{
    for (int i = 0; i < world->sea_count; i++) {
        if (strcmp(world->seas[i].label.key, key) == 0)
            return i;
    }
    return NONE;
}

static bool is_plain_key(const char *key)
{
    for (const char *at = key; *at; at++) {
        if ((unsigned char)*at < ' ' || *at == '"' || *at == '\\')
            return false;
    }
    return *key && strlen(key) < KEY_SIZE;
}

void myth_set_label(struct label *label, const char *key, const char *name)
{
    label->key_length = (uint8_t)strlen(key);
    memcpy(label->key, key, strlen(key) + 1);
    memcpy(label->name, name, strlen(name) + 1);
}

static bool load_label(struct label *label, const cJSON *place, struct error *error)
{
    const char *key = place->string;
    const char *name = key;
    if (!is_plain_key(key))
        return error_set(error, ERROR_INVALID_FIELD,
                         "A key has 1 to %d bytes, and no quote, backslash or control character.",
                         KEY_SIZE - 1);
    if (words_find(myth_card_keys, key) >= 0)
        return error_set(error, ERROR_INVALID_FIELD, "That key belongs to a card.");
    if (!json_read_string(place, "name", &name, error))
        return false;
    if (!*name || strlen(name) >= NAME_SIZE)
        return error_set(error, ERROR_INVALID_FIELD, "\"name\" must have 1 to %d bytes.",
                         NAME_SIZE - 1);
    myth_set_label(label, key, name);
    return true;
}

static bool load_province(struct province *province, const cJSON *place, struct error *error)
{
    static const char *const resources[] = {"army", "food", "gold", "stone", "brick", NULL};
    static const int symbols[] = {SYMBOL_ARMY, SYMBOL_FOOD, SYMBOL_GOLD, SYMBOL_STONE,
                                  SYMBOL_STONE};
    int resource = 0;
    bool loaded =
        load_label(&province->label, place, error) &&
        json_require_choice(place, "resource", resources, &resource, error) &&
        json_require_int(place, "strength", 0, STRENGTH_MAX, &province->strength, error) &&
        json_read_bool(place, "rugged", &province->rugged, error) &&
        json_read_int(place, "island", 0, PROVINCES_MAX, &province->island, error);
    province->resource = symbols[resource];
    return loaded;
}

static bool load_place(struct world *world, const cJSON *place, struct error *error)
{
    static const char *const fields[] = {"name",   "resource",   "strength", "rugged", "sea",
                                         "island", "connection", "geometry", NULL};
    bool is_sea = false;
    if (!json_check_object(place, "A place", fields, error) ||
        !json_read_bool(place, "sea", &is_sea, error))
        return false;
    const cJSON *geometry = json_get(place, "geometry");
    if (geometry && !cJSON_IsObject(geometry))
        return error_set(error, ERROR_INVALID_FIELD, "\"geometry\" must be an object.");
    if (is_sea ? world->sea_count == SEAS_MAX : world->province_count == PROVINCES_MAX)
        return error_set(error, ERROR_INVALID_FIELD, "A map has at most %d provinces and %d seas.",
                         PROVINCES_MAX, SEAS_MAX);
    if (is_sea)
        return load_label(&world->seas[world->sea_count++].label, place, error);
    return load_province(&world->provinces[world->province_count++], place, error);
}

static bool join_provinces(struct world *world, int a, int b, int border, struct error *error)
{
    struct province *first = &world->provinces[a];
    struct province *second = &world->provinces[b];
    if (border == BORDER_COAST)
        return error_set(error, ERROR_INVALID_FIELD, "\"%s\" is no sea, so it has no coast.",
                         second->label.key);
    if (set_has(first->neighbours, b) && !set_has(first->across[border], b))
        return error_set(error, ERROR_INVALID_FIELD, "The border with \"%s\" has two types.",
                         second->label.key);
    set_add(&first->across[border], b);
    set_add(&first->neighbours, b);
    set_add(&second->across[border], a);
    set_add(&second->neighbours, a);
    return true;
}

static void join_coast(struct world *world, int province, int sea)
{
    set_add(&world->provinces[province].seas, sea);
    set_add(&world->seas[sea].coast, province);
}

// A border need only be given from one side.
static bool load_border(struct world *world, const char *from, const cJSON *entry,
                        struct error *error)
{
    static const char *const fields[] = {"to", "type", NULL};
    const char *to = "";
    int border = BORDER_OPEN;
    if (!json_check_object(entry, "A connection", fields, error) ||
        !json_require_string(entry, "to", &to, error) ||
        !json_read_choice(entry, "type", border_keys, &border, error))
        return false;
    if (strcmp(from, to) == 0)
        return error_set(error, ERROR_INVALID_FIELD, "A place cannot border itself.");

    int from_province = myth_find_province(world, from);
    int to_province = myth_find_province(world, to);
    if (from_province != NONE && to_province != NONE)
        return join_provinces(world, from_province, to_province, border, error);

    int from_sea = myth_find_sea(world, from);
    int to_sea = myth_find_sea(world, to);
    if (to_province == NONE && to_sea == NONE)
        return error_set(error, ERROR_INVALID_FIELD, "There is no place \"%.60s\" to border.", to);
    if (border == BORDER_HILLS || border == BORDER_MOUNTAINS)
        return error_set(error, ERROR_INVALID_FIELD, "A sea's border cannot be %s.",
                         border_keys[border]);
    if (from_province != NONE) {
        join_coast(world, from_province, to_sea);
    } else if (to_province != NONE) {
        join_coast(world, to_province, from_sea);
    } else {
        set_add(&world->seas[from_sea].joined, to_sea);
        set_add(&world->seas[to_sea].joined, from_sea);
    }
    return true;
}

static bool load_borders(struct world *world, const cJSON *place, struct error *error)
{
    const cJSON *connections = NULL;
    const cJSON *entry;
    if (!json_read_array(place, "connection", &connections, error))
        return false;
    cJSON_ArrayForEach (entry, connections) {
        if (!load_border(world, place->string, entry, error))
            return false;
    }
    return true;
}

static void chart_sea_routes(struct world *world)
{
    for (int i = 0; i < world->province_count; i++) {
        struct province *province = &world->provinces[i];
        SET_EACH (sea, province->seas) {
            SET_EACH (reached, set_with(world->seas[sea].joined, sea))
                province->overseas = set_union(province->overseas, world->seas[reached].coast);
        }
        set_remove(&province->overseas, i);
    }
}

// Of more than two islands, the smallest and the largest count.
static void find_islands(struct world *world)
{
    struct set islands[PROVINCES_MAX + 1] = {0};
    for (int i = 0; i < world->province_count; i++)
        set_add(&islands[world->provinces[i].island], i);
    int smallest = NONE;
    int largest = NONE;
    for (int i = 1; i <= PROVINCES_MAX; i++) {
        int size = set_count(islands[i]);
        if (size > 0 && (smallest == NONE || size < set_count(islands[smallest])))
            smallest = i;
        if (size > 0 && (largest == NONE || size >= set_count(islands[largest])))
            largest = i;
    }
    if (smallest == largest || smallest == NONE || largest == NONE)
        return;
    world->islands[ISLAND_SMALLER] = islands[smallest];
    world->islands[ISLAND_LARGER] = islands[largest];
}

static bool check_connected(const struct world *world, struct error *error)
{
    struct set reached = set_of(0);
    struct set waiting = reached;
    for (int next; (next = set_pop(&waiting)) != NONE;) {
        const struct province *province = &world->provinces[next];
        struct set found = set_minus(set_union(province->neighbours, province->overseas), reached);
        reached = set_union(reached, found);
        waiting = set_union(waiting, found);
    }
    int stranded = set_first(set_minus(set_below(world->province_count), reached));
    if (stranded != NONE)
        return error_set(error, ERROR_INVALID_FIELD,
                         "In the map, \"%s\" cannot be reached from \"%s\" by land or sea.",
                         world->provinces[stranded].label.key, world->provinces[0].label.key);
    return true;
}

static bool blame_place(const cJSON *place, struct error *error)
{
    if (error)
        error_format(error, error->kind, "In the map, at \"%.60s\": %s", place->string,
                     error->detail);
    return false;
}

bool myth_map_load(struct world *world, const cJSON *file, struct error *error)
{
    const cJSON *place;
    if (!cJSON_IsObject(file))
        return error_set(error, ERROR_INVALID_FIELD, "\"map\" must be an object of places by key.");
    cJSON_ArrayForEach (place, file) {
        if (!load_place(world, place, error))
            return blame_place(place, error);
    }
    cJSON_ArrayForEach (place, file) {
        if (!load_borders(world, place, error))
            return blame_place(place, error);
    }
    chart_sea_routes(world);
    find_islands(world);
    return check_connected(world, error);
}

void myth_map_copy_json(const cJSON *tree, struct json_writer *json)
{
    bool is_object = cJSON_IsObject(tree);
    if (cJSON_IsNumber(tree) && tree->valuedouble == tree->valueint) {
        json_int(json, tree->valueint);
    } else if (is_object || cJSON_IsArray(tree)) {
        json_open(json, is_object ? '{' : '[');
        for (const cJSON *item = tree->child; item; item = item->next) {
            if (is_object)
                json_escaped_key(json, item->string);
            myth_map_copy_json(item, json);
        }
        json_close(json, is_object ? '}' : ']');
    } else {
        json_tree(json, tree);
    }
}

static void write_border(const struct label *to, enum border border, struct json_writer *json)
{
    json_object_begin(json);
    json_field_string(json, "to", to->key);
    if (border != BORDER_OPEN)
        json_field_string(json, "type", border_keys[border]);
    json_object_end(json);
}

static void begin_place(const struct label *label, const cJSON *file, struct json_writer *json)
{
    const cJSON *geometry = json_get(json_get(file, label->key), "geometry");
    json_field_object(json, label->key);
    json_field_string(json, "name", label->name);
    if (geometry) {
        json_key(json, "geometry");
        myth_map_copy_json(geometry, json);
    }
}

static void write_province(const struct world *world, const struct province *province,
                           struct json_writer *json)
{
    json_field_string(json, "resource", myth_symbol_keys[province->resource]);
    json_field_int(json, "strength", province->strength);
    if (province->rugged)
        json_field_bool(json, "rugged", true);
    if (province->island)
        json_field_int(json, "island", province->island);
    json_field_array(json, "connection");
    for (enum border border = 0; border < LAND_BORDER_COUNT; border++) {
        SET_EACH (neighbour, province->across[border])
            write_border(&world->provinces[neighbour].label, border, json);
    }
    SET_EACH (sea, province->seas)
        write_border(&world->seas[sea].label, BORDER_COAST, json);
    json_array_end(json);
}

static void write_sea(const struct world *world, const struct sea *sea, struct json_writer *json)
{
    json_field_bool(json, "sea", true);
    json_field_array(json, "connection");
    SET_EACH (province, sea->coast)
        write_border(&world->provinces[province].label, BORDER_COAST, json);
    SET_EACH (other, sea->joined)
        write_border(&world->seas[other].label, BORDER_OPEN, json);
    json_array_end(json);
}

void myth_map_write(const struct world *world, const cJSON *file, struct json_writer *json)
{
    json_object_begin(json);
    for (int i = 0; i < world->province_count; i++) {
        begin_place(&world->provinces[i].label, file, json);
        write_province(world, &world->provinces[i], json);
        json_object_end(json);
    }
    for (int i = 0; i < world->sea_count; i++) {
        begin_place(&world->seas[i].label, file, json);
        write_sea(world, &world->seas[i], json);
        json_object_end(json);
    }
    json_object_end(json);
}
