#include "common/board/provinces/painted.h"

#include "common/board/arrays.h"
#include "common/board/provinces/draft.h"
#include "common/board/provinces/outlines.h"
#include "common/board/text.h"

struct painting {
    const struct board *board;
    struct map_draft *draft;
    char **keys; // each cell's, folded; NULL if it is unpainted
    int *owners;
    bool *gathered;
};

bool board_has_provinces(const struct board *board)
{
    return board_find_element(board, PLACE_CELL, "province", 0) != NOWHERE ||
           board_find_element(board, PLACE_CELL, "sea", 0) != NOWHERE;
}

static struct problem_site cell_site(const struct painting *painting, int cell)
{
    return problem_site_on(painting->board, (struct board_place){PLACE_CELL, cell});
}

static bool is_paint(const struct element *element)
{
    return strcmp(element->type, "province") == 0 || strcmp(element->type, "sea") == 0;
}

static const struct element *paint_on(const struct painting *painting, int cell)
{
    const struct elements *elements = &painting->board->cells[cell].elements;
    const struct element *province = elements_find(elements, "province");
    return province ? province : elements_find(elements, "sea");
}

static void read_key(struct painting *painting, int cell)
{
    const struct elements *elements = &painting->board->cells[cell].elements;
    int coats = 0;
    for (int i = 0; i < elements->count; i++)
        coats += is_paint(&elements->items[i]);
    if (coats > 1)
        problems_add(painting->draft->problems, SEVERITY_ERROR, cell_site(painting, cell),
                     "A cell belongs to one province or sea, not to %d.", coats);
    const char *key = coats ? parameters_get(&paint_on(painting, cell)->parameters, "key") : NULL;
    painting->keys[cell] = coats ? typed_text_fold(key ? key : "") : NULL;
    painting->owners[cell] = NOWHERE;
}

static bool share_key(const struct painting *painting, int a, int b)
{
    return b != NOWHERE && painting->keys[b] && strcmp(painting->keys[a], painting->keys[b]) == 0;
}

// Lists the cells of one key that are joined to `first` by borders. Returns how many.
static int gather_patch(struct painting *painting, int first, int *patch)
{
    int count = 1;
    patch[0] = first;
    painting->gathered[first] = true;
    for (int next = 0; next < count; next++) {
        const struct board_cell *cell = &painting->board->cells[patch[next]];
        for (int i = 0; i < cell->side_count; i++) {
            int other = board_cell_across(painting->board, patch[next], cell->borders[i]);
            if (share_key(painting, first, other) && !painting->gathered[other]) {
                painting->gathered[other] = true;
                patch[count++] = other;
            }
        }
    }
    return count;
}

static const char *painted_value(const struct element *paint, enum region_field field)
{
    if (field == REGION_SEA)
        return strcmp(paint->type, "sea") == 0 ? "true" : "false";
    const char *value = parameters_get(&paint->parameters, region_field_keys[field]);
    return value && *value ? value : NULL;
}

static struct typed_value agreed_value(const struct painting *painting, const int *patch, int count,
                                       enum region_field field)
{
    struct typed_value agreed = {NULL, cell_site(painting, patch[0])};
    for (int i = 0; i < count; i++) {
        const char *value = painted_value(paint_on(painting, patch[i]), field);
        if (value && !agreed.text) {
            agreed = (struct typed_value){value, cell_site(painting, patch[i])};
        } else if (value && field != REGION_KEY && strcmp(value, agreed.text) != 0) {
            problems_add(painting->draft->problems, SEVERITY_ERROR, cell_site(painting, patch[i]),
                         "The cells of \"%.64s\" disagree about the %s: \"%.60s\" here, and "
                         "\"%.60s\" elsewhere.",
                         painting->keys[patch[0]], region_field_titles[field], value, agreed.text);
            break;
        }
    }
    return agreed;
}

static int add_patch(struct painting *painting, const int *patch, int count)
{
    int region = province_map_find(painting->draft->map, painting->keys[patch[0]]);
    if (region != NOWHERE) {
        problems_add(painting->draft->problems, SEVERITY_ERROR, cell_site(painting, patch[0]),
                     "This part of \"%s\" shares no border with the rest of it.",
                     painting->keys[patch[0]]);
        return region;
    }
    struct typed_value values[REGION_FIELD_COUNT];
    for (enum region_field field = 0; field < REGION_FIELD_COUNT; field++)
        values[field] = agreed_value(painting, patch, count, field);
    return map_draft_add_region(painting->draft, values);
}

static void add_regions(struct painting *painting)
{
    int *patch = ARRAY_ZEROED(int, painting->board->cell_count);
    for (int cell = 0; cell < painting->board->cell_count; cell++) {
        if (!painting->keys[cell] || painting->gathered[cell])
            continue;
        int count = gather_patch(painting, cell, patch);
        int region = add_patch(painting, patch, count);
        for (int i = 0; i < count; i++)
            painting->owners[patch[i]] = region;
    }
    free(patch);
}

static enum crossing terrain_on(const struct board_border *border)
{
    if (elements_find(&border->elements, "mountains"))
        return CROSSING_MOUNTAINS;
    return elements_find(&border->elements, "hills") ? CROSSING_HILLS : CROSSING_OPEN;
}

static void add_border(struct painting *painting, int index)
{
    struct map_draft *draft = painting->draft;
    const struct region *regions = draft->map->regions;
    const struct board_border *border = &painting->board->borders[index];
    struct problem_site site =
        problem_site_on(painting->board, (struct board_place){PLACE_BORDER, index});
    int a = painting->owners[border->cells[0]];
    int b = border->cells[1] == NOWHERE ? NOWHERE : painting->owners[border->cells[1]];
    bool parts_regions = a != b && a != NOWHERE && b != NOWHERE;
    enum crossing terrain = terrain_on(border);

    if (!parts_regions || regions[a].sea || regions[b].sea) {
        if (terrain != CROSSING_OPEN)
            problems_warn(draft->problems, site,
                          "These %s do not lie between two provinces, and are left out.",
                          crossing_keys[terrain]);
        if (parts_regions)
            map_draft_join(draft, a, b,
                           regions[a].sea == regions[b].sea ? CROSSING_OPEN : CROSSING_COAST);
        return;
    }
    enum crossing before = draft->map->crossings[a][b];
    if (before == CROSSING_NONE || before == CROSSING_OPEN)
        map_draft_join(draft, a, b, terrain);
    else if (terrain != CROSSING_OPEN && terrain != before)
        problems_add(draft->problems, SEVERITY_ERROR, site,
                     "The border of \"%s\" and \"%s\" has two types: hills and mountains.",
                     regions[a].key, regions[b].key);
}

// Unless the painter has numbered any.
static void number_islands(struct province_map *map)
{
    int islands[MAP_REGIONS_MAX];
    for (int i = 0; i < map->count; i++) {
        if (map->regions[i].island)
            return;
    }
    province_map_find_islands(map, islands);
    for (int i = 0; i < map->count; i++)
        map->regions[i].island = islands[i];
}

struct province_map *province_map_from_board(const struct board *board, struct problems *problems,
                                             struct typed_keys *keys)
{
    int count = board->cell_count;
    struct painting painting = {board, map_draft_begin(problems, keys), ARRAY_ZEROED(char *, count),
                                ARRAY_ZEROED(int, count), ARRAY_ZEROED(bool, count)};
    for (int i = 0; i < count; i++)
        read_key(&painting, i);
    add_regions(&painting);
    for (int i = 0; i < board->border_count; i++)
        add_border(&painting, i);
    struct province_map *map = map_draft_finish(painting.draft);
    if (map) {
        number_islands(map);
        province_map_trace(map, board, painting.owners, NULL);
    }
    for (int i = 0; i < count; i++)
        free(painting.keys[i]);
    free(painting.keys);
    free(painting.owners);
    free(painting.gathered);
    return map;
}
