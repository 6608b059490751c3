#include "common/board/provinces/draft.h"

#include <stdio.h>

#include "common/base/json_fields.h"
#include "common/base/memory.h"
#include "common/board/arrays.h"
#include "common/board/text.h"

const char *const region_field_titles[] = {"key",
                                           "name",
                                           "resource",
                                           "strength",
                                           "mark for rugged land",
                                           "mark for a sea",
                                           "island's number"};

// A region's values, folded.
struct region_reader {
    struct problems *problems;
    struct region *region;
    char *words[REGION_FIELD_COUNT];
    struct problem_site sites[REGION_FIELD_COUNT];
};

struct map_draft *map_draft_begin(struct problems *problems, struct typed_keys *keys)
{
    struct map_draft *draft = memory_zeroed(sizeof *draft);
    draft->map = memory_zeroed(sizeof *draft->map);
    draft->problems = problems;
    draft->keys = keys;
    draft->errors_before = problems->error_count;
    return draft;
}

static struct problem_site site_in(struct problem_site site, const char *key)
{
    if (!site.kind && *key) {
        site.kind = "province";
        site.id = key;
    }
    return site;
}

static bool check_key(const struct map_draft *draft, const char *key, struct problem_site site)
{
    if (!*key)
        return problems_error(draft->problems, site, "The key is missing.");
    if (strlen(key) >= REGION_KEY_SIZE || strpbrk(key, "\"\\"))
        return problems_error(draft->problems, site,
                              "A key has at most %d bytes, and no quotation mark or backslash.",
                              REGION_KEY_SIZE - 1);
    int first = province_map_find(draft->map, key);
    if (first != NOWHERE && draft->sites[first].row)
        return problems_error(draft->problems, site_in(site, key),
                              "The key \"%s\" is repeated: row %d has it too.", key,
                              draft->sites[first].row);
    return first == NOWHERE ||
           problems_error(draft->problems, site_in(site, key),
                          "The key \"%s\" is repeated, if case and spaces are left aside.", key);
}

static void refuse_value(const struct region_reader *reader, enum region_field field,
                         const char *wanted)
{
    const char *word = reader->words[field];
    if (*word)
        problems_add(reader->problems, SEVERITY_ERROR, reader->sites[field],
                     "The %s must be %s, not \"%.60s\".", region_field_titles[field], wanted, word);
    else
        problems_add(reader->problems, SEVERITY_ERROR, reader->sites[field],
                     "The province \"%s\" needs a %s: %s.", reader->region->key,
                     region_field_titles[field], wanted);
}

static bool read_flag(const struct region_reader *reader, enum region_field field, bool *flag)
{
    bool known = typed_text_to_bool(reader->words[field], flag);
    if (!known)
        refuse_value(reader, field, "TRUE, yes, x or 1, or else FALSE, no, 0 or empty");
    return known;
}

static void read_number(const struct region_reader *reader, enum region_field field, int max,
                        int *number)
{
    char wanted[64];
    snprintf(wanted, sizeof wanted, "a whole number from 0 to %d", max);
    if (!typed_text_to_int(reader->words[field], max, number))
        refuse_value(reader, field, wanted);
}

static void read_name(const struct region_reader *reader, const char *text)
{
    struct region *region = reader->region;
    char *name = typed_text_tidy(text ? text : "");
    if (strlen(name) >= REGION_NAME_SIZE)
        problems_add(reader->problems, SEVERITY_ERROR, reader->sites[REGION_NAME],
                     "A name has at most %d bytes.", REGION_NAME_SIZE - 1);
    snprintf(region->name, sizeof region->name, "%s", *name ? name : reader->words[REGION_KEY]);
    free(name);
}

static void read_province(const struct region_reader *reader)
{
    struct region *region = reader->region;
    const char *word = reader->words[REGION_RESOURCE];
    int resource = strcmp(word, "brick") ? words_find(region_resource_keys, word) : RESOURCE_STONE;
    if (resource < 0)
        refuse_value(reader, REGION_RESOURCE, "army, food, gold or stone");
    else
        region->resource = (enum region_resource)resource;
    read_number(reader, REGION_STRENGTH, REGION_STRENGTH_MAX, &region->strength);
    read_flag(reader, REGION_RUGGED, &region->rugged);
    if (*reader->words[REGION_ISLAND])
        read_number(reader, REGION_ISLAND, MAP_PROVINCES_MAX, &region->island);
}

static void read_sea(const struct region_reader *reader)
{
    for (enum region_field field = REGION_RESOURCE; field < REGION_FIELD_COUNT; field++) {
        bool set = true;
        if (field != REGION_SEA && (!typed_text_to_bool(reader->words[field], &set) || set))
            problems_warn(reader->problems, reader->sites[field],
                          "The %s means nothing for a sea, and is left out.",
                          region_field_titles[field]);
    }
}

static void note_key(struct typed_keys *keys, const char *key, struct problem_site site)
{
    struct typed_key typed = {.row = site.row, .column = site.column};
    memcpy(typed.text, key, strlen(key) + 1);
    ARRAY_PUSH(keys->items, keys->count, typed);
}

static int add_region(struct map_draft *draft, struct region_reader *reader, const char *name)
{
    const char *key = reader->words[REGION_KEY];
    if (!check_key(draft, key, reader->sites[REGION_KEY]))
        return NOWHERE;
    struct region region = {0};
    struct problem_site key_site = reader->sites[REGION_KEY];
    memcpy(region.key, key, strlen(key) + 1);
    reader->region = &region;
    for (int i = 0; i < REGION_FIELD_COUNT; i++)
        reader->sites[i] = site_in(reader->sites[i], key);
    read_name(reader, name);
    if (read_flag(reader, REGION_SEA, &region.sea))
        (region.sea ? read_sea : read_province)(reader);
    reader->region = NULL;

    draft->typed_counts[region.sea]++;
    if (draft->map->count == MAP_REGIONS_MAX)
        return NOWHERE;
    int index = draft->map->count++;
    draft->map->regions[index] = region;
    draft->sites[index] = site_in(key_site, draft->map->regions[index].key);
    if (draft->keys)
        note_key(draft->keys, key, key_site);
    return index;
}

int map_draft_add_region(struct map_draft *draft,
                         const struct typed_value values[REGION_FIELD_COUNT])
{
    struct region_reader reader = {.problems = draft->problems};
    for (int i = 0; i < REGION_FIELD_COUNT; i++) {
        reader.words[i] = typed_text_fold(values[i].text ? values[i].text : "");
        reader.sites[i] = values[i].site;
    }
    int index = add_region(draft, &reader, values[REGION_NAME].text);
    for (int i = 0; i < REGION_FIELD_COUNT; i++)
        free(reader.words[i]);
    return index;
}

void map_draft_join(struct map_draft *draft, int a, int b, enum crossing crossing)
{
    draft->map->crossings[a][b] = draft->map->crossings[b][a] = (uint8_t)crossing;
    draft->linked[a][b] = draft->linked[b][a] = true;
}

static bool is_overfull(const struct map_draft *draft)
{
    return draft->typed_counts[false] > MAP_PROVINCES_MAX ||
           draft->typed_counts[true] > MAP_SEAS_MAX;
}

// A region may have been typed by its name.
static int guess_region(const struct province_map *map, const char *typed)
{
    const char *keys[MAP_REGIONS_MAX + 1] = {0};
    for (int i = 0; i < map->count; i++) {
        if (strcasecmp(map->regions[i].name, typed) == 0)
            return i;
        keys[i] = map->regions[i].key;
    }
    const char *likely = typed_text_likely(typed, keys);
    return likely ? province_map_find(map, likely) : NOWHERE;
}

static void report_unknown(struct map_draft *draft, int from, struct typed_value to)
{
    bool listed = draft->problems->count < PROBLEMS_LISTED_MAX;
    int likely = listed ? guess_region(draft->map, to.text) : NOWHERE;
    if (likely == NOWHERE) {
        problems_add(draft->problems, SEVERITY_ERROR, to.site, "Nothing has the key \"%.64s\".",
                     to.text);
        return;
    }
    problems_add(draft->problems, SEVERITY_ERROR, to.site,
                 "Nothing has the key \"%.64s\". Did you mean \"%s\"?", to.text,
                 draft->map->regions[likely].key);
    // One slip should be one error, not also a province that cannot be reached.
    draft->linked[from][likely] = draft->linked[likely][from] = true;
}

static enum crossing crossing_named(const char *word)
{
    for (enum crossing crossing = CROSSING_OPEN; crossing_keys[crossing]; crossing++) {
        const char *key = crossing_keys[crossing];
        size_t length = strlen(word);
        bool singular = strncmp(key, word, length) == 0 && strcmp(key + length, "s") == 0;
        if (length == 0 || singular || strcmp(key, word) == 0)
            return crossing;
    }
    return CROSSING_NONE;
}

static bool settle_crossing(const struct map_draft *draft, int from, int to,
                            struct problem_site site, enum crossing *crossing)
{
    const struct region *a = &draft->map->regions[from];
    const struct region *b = &draft->map->regions[to];
    if (!a->sea && !b->sea)
        return *crossing != CROSSING_COAST ||
               problems_error(draft->problems, site,
                              "Neither \"%s\" nor \"%s\" is a sea, so their border is no coast.",
                              a->key, b->key);
    if (*crossing == CROSSING_HILLS || *crossing == CROSSING_MOUNTAINS)
        return problems_error(draft->problems, site, "A border of the sea \"%s\" cannot be %s.",
                              a->sea ? a->key : b->key, crossing_keys[*crossing]);
    *crossing = a->sea && b->sea ? CROSSING_OPEN : CROSSING_COAST;
    return true;
}

static void report_two_types(const struct map_draft *draft, int from, int to,
                             struct problem_site site, enum crossing crossing)
{
    const struct region *regions = draft->map->regions;
    int first = draft->listed[to][from] ? to : from;
    char where[REGION_KEY_SIZE + 8];
    if (draft->sites[first].row)
        snprintf(where, sizeof where, "in row %d", draft->sites[first].row);
    else
        snprintf(where, sizeof where, "at \"%s\"", regions[first].key);
    problems_add(draft->problems, SEVERITY_ERROR, site,
                 "The border of \"%s\" and \"%s\" has two types: %s here, and %s %s.",
                 regions[from].key, regions[to].key, crossing_keys[crossing],
                 crossing_keys[draft->map->crossings[from][to]], where);
}

static void add_border(struct map_draft *draft, int from, struct typed_value target,
                       struct typed_value type)
{
    enum crossing crossing = crossing_named(type.text);
    int to = province_map_find(draft->map, target.text);
    if (crossing == CROSSING_NONE)
        problems_add(draft->problems, SEVERITY_ERROR, type.site,
                     "A border's type must be hills, mountains, coast or empty, not \"%.60s\".",
                     type.text);
    if (!*target.text && *type.text)
        problems_add(draft->problems, SEVERITY_ERROR, target.site,
                     "This border has a type, but no key to lead to.");
    else if (to == from)
        problems_add(draft->problems, SEVERITY_ERROR, target.site, "\"%s\" cannot border itself.",
                     target.text);
    else if (to == NOWHERE && *target.text)
        report_unknown(draft, from, target);
    if (to == NOWHERE || to == from)
        return;

    draft->linked[from][to] = draft->linked[to][from] = true;
    if (crossing == CROSSING_NONE || !settle_crossing(draft, from, to, type.site, &crossing))
        return;
    enum crossing before = draft->map->crossings[from][to];
    if (before != CROSSING_NONE && before != crossing) {
        report_two_types(draft, from, to, type.site, crossing);
        return;
    }
    if (draft->listed[from][to])
        problems_warn(draft->problems, target.site, "The border of \"%s\" with \"%s\" is repeated.",
                      draft->map->regions[from].key, target.text);
    draft->listed[from][to] = true;
    map_draft_join(draft, from, to, crossing);
}

void map_draft_add_border(struct map_draft *draft, int from, struct typed_value to,
                          struct typed_value type)
{
    // The map is refused already, and a file has room for a hundred times as many bad borders.
    if (draft->problems->count == PROBLEMS_LISTED_MAX || is_overfull(draft))
        return;
    const char *own_key = draft->map->regions[from].key;
    char *key = typed_text_fold(to.text ? to.text : "");
    char *word = typed_text_fold(type.text ? type.text : "");
    add_border(draft, from, (struct typed_value){key, site_in(to.site, own_key)},
               (struct typed_value){word, site_in(type.site, own_key)});
    free(word);
    free(key);
}

struct province_map *map_draft_finish(struct map_draft *draft)
{
    int provinces = draft->typed_counts[false];
    if (provinces < MAP_PROVINCES_MIN)
        problems_add(draft->problems, SEVERITY_ERROR, NO_SITE,
                     "There are too few provinces: %d, where a map needs at least %d.", provinces,
                     MAP_PROVINCES_MIN);
    if (is_overfull(draft))
        problems_add(draft->problems, SEVERITY_ERROR, NO_SITE,
                     "A map has at most %d provinces and %d seas, not %d and %d.",
                     MAP_PROVINCES_MAX, MAP_SEAS_MAX, provinces, draft->typed_counts[true]);
    else if (draft->problems->count < PROBLEMS_LISTED_MAX)
        map_draft_check_reach(draft);

    struct province_map *map = draft->map;
    bool sound = draft->problems->error_count == draft->errors_before;
    free(draft);
    if (sound)
        return map;
    province_map_free(map);
    return NULL;
}
