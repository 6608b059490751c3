#include <stdio.h>

#include "common/board/arrays.h"
#include "common/board/board_json.h"
#include "common/board/point_json.h"

#define TILE_MILLIMETRES_MAX 10000.0

struct cell_id {
    char text[BOARD_ID_BYTES_MAX + 1];
    int cell;
};

struct reader {
    struct board *board;
    struct cell_id *ids; // sorted, once all cells are read
    struct problems *problems;
};

static bool check_text(const char *text, const char *what, size_t least, size_t most,
                       struct error *error)
{
    return (strlen(text) >= least && strlen(text) <= most) ||
           error_set(error, ERROR_INVALID_FIELD, "%s has %zu to %zu bytes.", what, least, most);
}

// Numbers and booleans are taken as they are spelt. NULL for any other value.
static const char *spell(const cJSON *value, char spelling[BOARD_ID_BYTES_MAX + 1])
{
    if (cJSON_IsBool(value))
        return cJSON_IsTrue(value) ? "true" : "false";
    if (!cJSON_IsNumber(value))
        return cJSON_GetStringValue(value);
    snprintf(spelling, BOARD_ID_BYTES_MAX + 1, "%.15g", value->valuedouble);
    return spelling;
}

static bool read_id(const cJSON *value, struct cell_id *id, struct error *error)
{
    const char *text = cJSON_IsBool(value) ? NULL : spell(value, id->text);
    if (!text)
        return error_set(error, ERROR_INVALID_FIELD, "A cell's id must be a string or a number.");
    if (!check_text(text, "A cell's id", 1, BOARD_ID_BYTES_MAX, error))
        return false;
    memmove(id->text, text, strlen(text) + 1);
    return true;
}

static bool read_parameters(const cJSON *owner, struct parameters *parameters, struct error *error)
{
    const cJSON *object = json_get(owner, "parameters");
    const cJSON *field;
    if (object && (!cJSON_IsObject(object) || cJSON_GetArraySize(object) > PARAMETERS_MAX))
        return error_set(error, ERROR_INVALID_FIELD,
                         "\"parameters\" must be an object of at most %d strings.", PARAMETERS_MAX);
    cJSON_ArrayForEach (field, object) {
        char spelling[BOARD_ID_BYTES_MAX + 1];
        const char *value = spell(field, spelling);
        if (!value)
            return error_set(error, ERROR_INVALID_FIELD,
                             "The parameter \"%.60s\" must be a string.", field->string);
        if (!check_text(field->string, "A parameter's key", 1, BOARD_ID_BYTES_MAX, error) ||
            !check_text(value, "A parameter", 0, BOARD_TEXT_BYTES_MAX, error))
            return false;
        parameters_set(parameters, field->string, value);
    }
    return true;
}

static bool read_elements(const cJSON *place, struct elements *elements, struct error *error)
{
    static const char *const fields[] = {"type", "hidden", "parameters", NULL};
    const cJSON *list = NULL;
    const cJSON *entry;
    if (!json_read_array(place, "elements", &list, error))
        return false;
    cJSON_ArrayForEach (entry, list) {
        const char *type = "";
        if (elements->count == PLACE_ELEMENTS_MAX)
            return error_set(error, ERROR_INVALID_FIELD, "A place holds at most %d elements.",
                             PLACE_ELEMENTS_MAX);
        if (!json_check_object(entry, "An element", fields, error) ||
            !json_require_string(entry, "type", &type, error) ||
            !check_text(type, "An element's type", 1, BOARD_ID_BYTES_MAX, error))
            return false;
        struct element *element = elements_add(elements, type);
        if (!json_read_bool(entry, "hidden", &element->hidden, error) ||
            !read_parameters(entry, &element->parameters, error))
            return false;
    }
    return true;
}

static bool read_colour(const cJSON *entry, struct board_cell *cell, struct error *error)
{
    const char *colour = "";
    if (!json_read_string(entry, "color", &colour, error) ||
        !check_text(colour, "A colour", 0, BOARD_ID_BYTES_MAX, error))
        return false;
    cell->colour = *colour ? memory_copy_text(colour) : NULL;
    return true;
}

// True if the cell's shape is on the board.
static bool read_cell(struct reader *reader, const cJSON *entry, int number)
{
    static const char *const fields[] = {"id",     "polygon", "neighbors", "color", "elements",
                                         "center", "nodes",   "borders",   NULL};
    struct cell_id *id = &reader->ids[number];
    struct point corners[CELL_SIDES_MAX];
    struct polygon polygon = {corners, 0};
    struct error error;
    if (!json_check_object(entry, "A cell", fields, &error) ||
        !read_id(json_get(entry, "id"), id, &error))
        return problems_error(reader->problems, NO_SITE, "In entry %d of \"cells\": %s", number + 1,
                              error.detail);

    struct problem_site site = {.kind = "cell", .id = id->text};
    if (!polygon_read_simple(entry, CELL_SIDES_MAX, &polygon, &error))
        return problems_error(reader->problems, site, "%s", error.detail);
    id->cell = board_add_cell(reader->board, id->text, polygon);
    if (id->cell == NOWHERE)
        return problems_error(reader->problems, site, "It lies over another cell.");
    struct board_cell *cell = &reader->board->cells[id->cell];
    if (!read_colour(entry, cell, &error) || !read_elements(entry, &cell->elements, &error))
        problems_add(reader->problems, SEVERITY_ERROR, site, "%s", error.detail);
    return true;
}

static int compare_ids(const void *a, const void *b)
{
    return strcmp(((const struct cell_id *)a)->text, ((const struct cell_id *)b)->text);
}

static void index_ids(struct reader *reader)
{
    struct cell_id *ids = reader->ids;
    qsort(ids, (size_t)reader->board->cell_count, sizeof *ids, compare_ids);
    for (int i = 1; i < reader->board->cell_count; i++) {
        if (compare_ids(&ids[i - 1], &ids[i]) == 0)
            problems_add(reader->problems, SEVERITY_ERROR,
                         (struct problem_site){.kind = "cell", .id = ids[i].text},
                         "Two cells have this id.");
    }
}

static bool find_cell(const struct reader *reader, const cJSON *value, const char *field, int *cell,
                      struct error *error)
{
    struct cell_id wanted;
    if (!read_id(value, &wanted, error))
        return false;
    const struct cell_id *found = bsearch(&wanted, reader->ids, (size_t)reader->board->cell_count,
                                          sizeof wanted, compare_ids);
    if (!found)
        return error_set(error, ERROR_INVALID_FIELD, "\"%s\" names \"%s\", which is no cell.",
                         field, wanted.text);
    *cell = found->cell;
    return true;
}

static bool read_neighbours(struct reader *reader, const cJSON *entry, int cell,
                            struct error *error)
{
    struct board *board = reader->board;
    const cJSON *list = NULL;
    const cJSON *value;
    if (!json_read_array(entry, "neighbors", &list, error))
        return false;
    for (int i = 0; !list && i < board->cells[cell].side_count; i++) {
        int other = board_cell_across(board, cell, board->cells[cell].borders[i]);
        if (other != NOWHERE)
            board_join_cells(board, cell, other);
    }
    cJSON_ArrayForEach (value, list) {
        int other = NOWHERE;
        if (!find_cell(reader, value, "neighbors", &other, error))
            return false;
        if (other == cell)
            return error_set(error, ERROR_INVALID_FIELD, "A cell cannot be its own neighbour.");
        board_join_cells(board, cell, other);
    }
    return true;
}

static void blame_cell(struct reader *reader, int cell, const char *message)
{
    problems_add(reader->problems, SEVERITY_ERROR,
                 problem_site_on(reader->board, (struct board_place){PLACE_CELL, cell}), "%s",
                 message);
}

static void read_all_neighbours(struct reader *reader, const cJSON *cells)
{
    struct board *board = reader->board;
    struct error error;
    for (int i = 0; i < board->cell_count; i++)
        board->cells[i].neighbour_count = 0;
    const cJSON *entry = cells->child;
    for (int i = 0; i < board->cell_count; i++, entry = entry->next) {
        if (!read_neighbours(reader, entry, i, &error))
            blame_cell(reader, i, error.detail);
    }
    error_format(&error, ERROR_INVALID_FIELD, "A cell has at most %d neighbours.",
                 CELL_NEIGHBOURS_MAX);
    for (int i = 0; i < board->cell_count; i++) {
        if (board->cells[i].neighbour_count > CELL_NEIGHBOURS_MAX)
            blame_cell(reader, i, error.detail);
    }
}

static bool find_node(const struct board *board, const cJSON *value, const char *field, int *node,
                      struct error *error)
{
    struct point at;
    if (!point_read(value, field, &at, error))
        return false;
    *node = board_node_at(board, at);
    return *node != NOWHERE ||
           error_set(error, ERROR_INVALID_FIELD, "No cell has a corner at [%g, %g].", at.x, at.y);
}

static bool locate_node(const struct board *board, const cJSON *entry, int *node,
                        struct error *error)
{
    static const char *const fields[] = {"at", "elements", "id", "rim", NULL};
    return json_check_object(entry, "A node", fields, error) &&
           find_node(board, json_get(entry, "at"), "at", node, error);
}

static bool locate_border(const struct board *board, const cJSON *entry, int *border,
                          struct error *error)
{
    static const char *const fields[] = {"ends", "elements", "id", "nodes", "cells", NULL};
    const cJSON *ends = NULL;
    int from = NOWHERE;
    int to = NOWHERE;
    if (!json_check_object(entry, "A border", fields, error) ||
        !json_require_array(entry, "ends", &ends, error))
        return false;
    if (cJSON_GetArraySize(ends) != 2)
        return error_set(error, ERROR_INVALID_FIELD, "\"ends\" must be two points.");
    if (!find_node(board, ends->child, "ends", &from, error) ||
        !find_node(board, ends->child->next, "ends", &to, error))
        return false;
    *border = board_border_between_nodes(board, from, to);
    return *border != NOWHERE ||
           error_set(error, ERROR_INVALID_FIELD, "No cell has a side between those two ends.");
}

static void read_places(struct reader *reader, const cJSON *list, enum place_kind kind)
{
    const cJSON *entry;
    int number = 0;
    cJSON_ArrayForEach (entry, list) {
        struct board_place place = {kind, NOWHERE};
        struct error error;
        number++;
        if (!(kind == PLACE_NODE ? locate_node : locate_border)(reader->board, entry, &place.index,
                                                                &error))
            problems_add(reader->problems, SEVERITY_ERROR, NO_SITE, "In entry %d of \"%s\": %s",
                         number, list->string, error.detail);
        else if (!read_elements(entry, board_elements(reader->board, place), &error))
            problems_add(reader->problems, SEVERITY_ERROR, problem_site_on(reader->board, place),
                         "%s", error.detail);
    }
}

static bool read_millimetres(const cJSON *tiles, const char *key, double *size, struct error *error)
{
    const cJSON *value = json_get(tiles, key);
    if (!value)
        return true;
    *size = cJSON_IsNumber(value) ? value->valuedouble : 0;
    return (*size > 0 && *size <= TILE_MILLIMETRES_MAX) ||
           error_set(error, ERROR_INVALID_FIELD, "A tile's \"%s\" is above 0 and at most %g mm.",
                     key, TILE_MILLIMETRES_MAX);
}

static bool read_tiles(const cJSON *object, struct board_tiles *tiles, struct error *error)
{
    static const char *const fields[] = {"shape", "width", "height", NULL};
    int shape = 0;
    if (!object)
        return true;
    if (!json_check_object(object, "\"tiles\"", fields, error) ||
        !json_require_choice(object, "shape", tile_shape_keys + TILES_SQUARE, &shape, error))
        return false;
    *tiles = tiles_of_usual_size((enum tile_shape)(TILES_SQUARE + shape));
    return read_millimetres(object, "width", &tiles->width_mm, error) &&
           read_millimetres(object, "height", &tiles->height_mm, error);
}

// All that can be read only once the cells are in place.
static void read_rest(struct reader *reader, const cJSON *file)
{
    struct board *board = reader->board;
    const cJSON *center = json_get(file, "center");
    const cJSON *borders = NULL;
    const cJSON *nodes = NULL;
    struct error error;
    index_ids(reader);
    read_all_neighbours(reader, json_get(file, "cells"));
    if (!json_read_array(file, "borders", &borders, &error) ||
        !json_read_array(file, "nodes", &nodes, &error) ||
        !read_parameters(file, &board->parameters, &error) ||
        !read_tiles(json_get(file, "tiles"), &board->tiles, &error) ||
        (center && !find_cell(reader, center, "center", &board->center, &error)))
        problems_add(reader->problems, SEVERITY_ERROR, NO_SITE, "%s", error.detail);
    read_places(reader, borders, PLACE_BORDER);
    read_places(reader, nodes, PLACE_NODE);
}

static bool read_heading(const cJSON *file, const char **name, const cJSON **cells,
                         struct error *error)
{
    static const char *const fields[] = {"name",  "parameters", "tiles", "center",
                                         "cells", "borders",    "nodes", NULL};
    if (!json_check_object(file, "A board", fields, error) ||
        !json_read_string(file, "name", name, error) ||
        !check_text(*name, "A board's name", 0, BOARD_TEXT_BYTES_MAX, error) ||
        !json_require_array(file, "cells", cells, error))
        return false;
    int count = cJSON_GetArraySize(*cells);
    return (count >= 1 && count <= BOARD_FILE_CELLS_MAX) ||
           error_set(error, ERROR_INVALID_FIELD, "A board has 1 to %d cells, not %d.",
                     BOARD_FILE_CELLS_MAX, count);
}

struct board *board_read(const cJSON *file, struct problems *problems)
{
    const char *name = "";
    const cJSON *cells = NULL;
    struct error error;
    if (!read_heading(file, &name, &cells, &error)) {
        problems_add(problems, SEVERITY_ERROR, NO_SITE, "%s", error.detail);
        return NULL;
    }
    int errors_before = problems->error_count;
    int count = cJSON_GetArraySize(cells);
    struct reader reader = {board_create(name, count), ARRAY_ZEROED(struct cell_id, count),
                            problems};
    int placed = 0;
    const cJSON *entry = cells->child;
    for (int i = 0; i < count; i++, entry = entry->next)
        placed += read_cell(&reader, entry, i);
    if (placed == count)
        read_rest(&reader, file);
    free(reader.ids);
    if (problems->error_count == errors_before)
        return reader.board;
    board_free(reader.board);
    return NULL;
}
