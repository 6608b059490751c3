#include "common/maps.h"

#include "common/base/memory.h"
#include "common/board/tiling.h"
#include "common/rules.h"
#include "common/rulesets.h"

// Measures of roundness that differ by less are of one shape.
#define SHAPE_TOLERANCE 0.0005

struct checking {
    const struct ruleset *ruleset;
    struct problem_site site;
    struct problems *problems;
};

#define FAULT(checking, ...) \
    problems_add((checking)->problems, SEVERITY_ERROR, (checking)->site, __VA_ARGS__)

static const struct map_notation *find_notation(const struct cJSON *json, const char *text)
{
    for (const struct ruleset *const *ruleset = rulesets_all(); *ruleset; ruleset++) {
        const struct map_spec *spec = (*ruleset)->maps;
        if (spec && spec->notation && spec->notation->recognises(json, text))
            return spec->notation;
    }
    return NULL;
}

struct map_source maps_source(const struct ruleset *ruleset)
{
    if (!ruleset)
        return (struct map_source){.find_notation = find_notation};
    return (struct map_source){.notation = ruleset->maps ? ruleset->maps->notation : NULL};
}

static int count_declared_elements(const struct map_spec *spec, const struct board *board)
{
    int count = 0;
    for (enum place_kind kind = 0; kind < PLACE_KIND_COUNT; kind++) {
        for (int index = 0; index < board_count(board, kind); index++) {
            const struct elements *here = board_elements(board, (struct board_place){kind, index});
            for (int i = 0; i < here->count; i++)
                count += !spec || map_spec_element(spec, here->items[i].type);
        }
    }
    return count;
}

const struct ruleset *maps_guess_ruleset(const struct map_document *map)
{
    if (map->board && count_declared_elements(NULL, map->board) == 0)
        return NULL;
    const struct ruleset *best = NULL;
    int most = -1;
    for (const struct ruleset *const *ruleset = rulesets_all(); *ruleset; ruleset++) {
        const struct map_spec *spec = (*ruleset)->maps;
        if (!spec || (!map->board && spec->kind != MAP_PROVINCES))
            continue;
        int count = map->board ? count_declared_elements(spec, map->board) : 0;
        if (count > most) {
            best = *ruleset;
            most = count;
        }
    }
    return best;
}

static bool is_integer_within(const char *text, int min, int max)
{
    char *end;
    long value = strtol(text, &end, 10);
    return strspn(text, "-0123456789") > 0 && *end == '\0' && value >= min && value <= max;
}

static void check_choice(const struct checking *checking, const struct parameter_spec *spec,
                         const char *value)
{
    struct buffer known = {0};
    const struct parameter_choice *choice = spec->choices;
    for (; choice->value && strcmp(choice->value, value) != 0; choice++)
        buffer_printf(&known, "%s%s", known.size ? ", " : "", choice->value);
    if (!choice->value)
        FAULT(checking, "%s cannot be \"%s\". Choose from: %s.", spec->title, value,
              buffer_text(&known));
    buffer_free(&known);
}

static void check_value(const struct checking *checking, const struct parameter_spec *spec,
                        const char *value)
{
    if (spec->type == PARAMETER_CHOICE)
        check_choice(checking, spec, value);
    if (spec->type == PARAMETER_INTEGER && !is_integer_within(value, spec->min, spec->max))
        FAULT(checking, "%s must be a whole number from %d to %d.", spec->title, spec->min,
              spec->max);
    if (spec->type == PARAMETER_FLAG && strcmp(value, "true") != 0 && strcmp(value, "false") != 0)
        FAULT(checking, "%s must be true or false.", spec->title);
}

static bool declares_parameter(const struct element_spec *spec, const char *key)
{
    for (const struct parameter_spec *each = spec->parameters; each && each->key; each++) {
        if (strcmp(each->key, key) == 0)
            return true;
    }
    return false;
}

static void check_parameters(const struct checking *checking, const struct element_spec *spec,
                             const struct parameters *given)
{
    for (int i = 0; i < given->count; i++) {
        if (!declares_parameter(spec, given->items[i].key))
            FAULT(checking, "\"%s\" has no parameter \"%s\".", spec->type, given->items[i].key);
    }
    for (const struct parameter_spec *each = spec->parameters; each && each->key; each++) {
        const char *value = parameters_get(given, each->key);
        if (value)
            check_value(checking, each, value);
        else if (each->required)
            FAULT(checking, "%s needs a value for %s.", spec->title, each->title);
    }
}

static bool exclude_each_other(const struct element_spec *a, const struct element_spec *b)
{
    return a == b || (a->layer && b->layer && strcmp(a->layer, b->layer) == 0);
}

static void check_element(const struct checking *checking, enum place_kind kind,
                          struct elements *here, int index)
{
    const struct map_spec *maps = checking->ruleset->maps;
    struct element *element = &here->items[index];
    const struct element_spec *spec = map_spec_element(maps, element->type);
    if (!spec) {
        FAULT(checking, "%s has no element \"%s\".", checking->ruleset->name, element->type);
        return;
    }
    if (element->hidden && !spec->hidden)
        FAULT(checking, "\"%s\" cannot be hidden: in %s, every player sees it.", spec->type,
              checking->ruleset->name);
    element->hidden = spec->hidden;
    if (!(spec->places & (1U << kind)))
        FAULT(checking, "\"%s\" cannot stand on a %s.", spec->type, place_kind_keys[kind]);
    for (int i = 0; i < index; i++) {
        const struct element_spec *other = map_spec_element(maps, here->items[i].type);
        if (other && exclude_each_other(spec, other))
            FAULT(checking, "A %s cannot hold both \"%s\" and \"%s\".", place_kind_keys[kind],
                  other->type, spec->type);
    }
    // Those of provinces were checked when they were read.
    if (maps->kind == MAP_BOARD)
        check_parameters(checking, spec, &element->parameters);
}

static void check_elements(struct checking *checking, const struct board *board)
{
    for (enum place_kind kind = 0; kind < PLACE_KIND_COUNT; kind++) {
        for (int index = 0; index < board_count(board, kind); index++) {
            struct board_place place = {kind, index};
            struct elements *here = board_elements(board, place);
            checking->site = problem_site_on(board, place);
            for (int i = 0; i < here->count; i++)
                check_element(checking, kind, here, i);
        }
    }
}

// Area over perimeter squared, which tells shapes apart at any size and angle.
static double roundness(struct polygon polygon)
{
    double perimeter = 0;
    for (int i = 0; i < polygon.count; i++)
        perimeter += point_distance(polygon_corner(polygon, i), polygon_corner(polygon, i + 1));
    return polygon_area(polygon) / (perimeter * perimeter);
}

static bool tiling_has_shape(struct tiling *tiling, struct polygon cell)
{
    for (int i = 0; i < tiling->shape_count; i++) {
        struct polygon shape = {tiling->shapes[i].corners, tiling->shapes[i].side_count};
        if (shape.count == cell.count && fabs(roundness(shape) - roundness(cell)) < SHAPE_TOLERANCE)
            return true;
    }
    return false;
}

static bool is_cut_from(const struct board *board, const char *name)
{
    struct tiling *tiling = tiling_named(name);
    struct point corners[CELL_SIDES_MAX];
    bool fits = true;
    for (int cell = 0; cell < board->cell_count && fits; cell++)
        fits = tiling_has_shape(tiling, board_polygon(board, cell, corners));
    free(tiling);
    return fits;
}

static void check_tiling(const struct checking *checking, const struct board *board)
{
    struct buffer names = {0};
    const char *const *name = checking->ruleset->maps->tilings;
    for (; name && *name && !is_cut_from(board, *name); name++)
        buffer_printf(&names, "%s%s", names.size ? " or " : "", *name);
    if (name && !*name)
        FAULT(checking, "%s is played on the %s tiling.", checking->ruleset->name,
              buffer_text(&names));
    buffer_free(&names);
}

static void check_declarations(const struct ruleset *ruleset, struct map_document *map)
{
    const struct map_spec *spec = ruleset->maps;
    struct checking checking = {ruleset, NO_SITE, &map->problems};
    if (spec->kind == MAP_BOARD && !map->board && map->provinces)
        FAULT(&checking, "%s is played on a board of cells, and this is a list of provinces.",
              ruleset->name);
    if (!map->board)
        return;
    if (spec->kind == MAP_PROVINCES && !map->provinces && map->problems.error_count == 0)
        FAULT(&checking, "%s is played on provinces, and this board has none.", ruleset->name);
    if (map->board->cell_count > spec->cells_max)
        FAULT(&checking, "A board for %s has at most %d cells, and this has %d.", ruleset->name,
              spec->cells_max, map->board->cell_count);
    check_tiling(&checking, map->board);
    check_elements(&checking, map->board);
}

static void check_keys(const struct map_spec *spec, struct map_document *map)
{
    for (int i = 0; spec->refuse_key && i < map->keys.count; i++) {
        const struct typed_key *key = &map->keys.items[i];
        struct problem_site site = {key->row, key->column, .kind = "province", .id = key->text};
        const char *reason = spec->refuse_key(key->text);
        if (reason)
            problems_add(&map->problems, SEVERITY_ERROR, site, "%s", reason);
    }
}

// Whatever the checks miss is found here, and not by the first player who chooses the map.
static void try_a_setup(const struct ruleset *ruleset, struct map_document *map)
{
    struct buffer definition = {0};
    struct rules rules = {0};
    struct error error;
    if (!rules_define_on_map(ruleset, NULL, map, ruleset->min_seats, &definition, &error) ||
        !rules_load(&rules, ruleset, buffer_bytes(&definition), &error))
        problems_add(&map->problems, SEVERITY_ERROR, NO_SITE, "%s", error.detail);
    rules_free(&rules);
    buffer_free(&definition);
}

void maps_check_elements(const struct ruleset *ruleset, struct map_document *map)
{
    if (ruleset->maps && map->board)
        check_elements(&(struct checking){ruleset, NO_SITE, &map->problems}, map->board);
}

bool maps_check(const struct ruleset *ruleset, struct map_document *map)
{
    if (!ruleset->maps)
        return problems_error(&map->problems, NO_SITE, "%s has only its built-in maps.",
                              ruleset->name);
    check_declarations(ruleset, map);
    check_keys(ruleset->maps, map);
    if (map->problems.error_count == 0 && ruleset->maps->check)
        ruleset->maps->check(map, &map->problems);
    if (map->problems.error_count == 0)
        try_a_setup(ruleset, map);
    return map->problems.error_count == 0;
}
