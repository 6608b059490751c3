#include "common/board/board_json.h"
#include "common/board/point_json.h"

const char *const tile_shape_keys[] = {"none", "square", "triangle", NULL};

struct writer {
    const struct board *board;
    bool with_hidden;
    bool every_place;
    struct json_writer *json;
};

static void write_parameters(const struct parameters *parameters, struct json_writer *json)
{
    if (parameters->count == 0)
        return;
    json_field_object(json, "parameters");
    for (int i = 0; i < parameters->count; i++) {
        json_escaped_key(json, parameters->items[i].key);
        json_string(json, parameters->items[i].value);
    }
    json_object_end(json);
}

// A place whose elements are all hidden must look just like an empty one.
static bool shows_any(const struct writer *writer, const struct elements *elements)
{
    for (int i = 0; i < elements->count; i++) {
        if (writer->with_hidden || !elements->items[i].hidden)
            return true;
    }
    return false;
}

static void write_elements(const struct writer *writer, const struct elements *elements)
{
    struct json_writer *json = writer->json;
    if (!shows_any(writer, elements))
        return;
    json_field_array(json, "elements");
    for (int i = 0; i < elements->count; i++) {
        const struct element *element = &elements->items[i];
        if (element->hidden && !writer->with_hidden)
            continue;
        json_object_begin(json);
        json_field_string(json, "type", element->type);
        if (element->hidden)
            json_field_bool(json, "hidden", true);
        write_parameters(&element->parameters, json);
        json_object_end(json);
    }
    json_array_end(json);
}

static void write_numbers(struct json_writer *json, const char *key, const int *numbers, int count)
{
    json_field_array(json, key);
    for (int i = 0; i < count; i++)
        json_int(json, numbers[i]);
    json_array_end(json);
}

static void write_cell_ids(const struct writer *writer, const char *key, const int *cells,
                           int count)
{
    json_field_array(writer->json, key);
    for (int i = 0; i < count; i++)
        json_string(writer->json, writer->board->cells[cells[i]].id);
    json_array_end(writer->json);
}

static void write_cell(const struct writer *writer, int index)
{
    const struct board_cell *cell = &writer->board->cells[index];
    struct json_writer *json = writer->json;
    struct point corners[CELL_SIDES_MAX];
    json_field_string(json, "id", cell->id);
    json_key(json, "polygon");
    polygon_write(board_polygon(writer->board, index, corners), json);
    write_cell_ids(writer, "neighbors", cell->neighbours, cell->neighbour_count);
    if (cell->colour)
        json_field_string(json, "color", cell->colour);
    if (writer->every_place) {
        json_key(json, "center");
        point_write(cell->center, json);
        write_numbers(json, "nodes", cell->nodes, cell->side_count);
        write_numbers(json, "borders", cell->borders, cell->side_count);
    }
}

static void write_border(const struct writer *writer, int index)
{
    const struct board_border *border = &writer->board->borders[index];
    struct json_writer *json = writer->json;
    json_field_array(json, "ends");
    point_write(writer->board->nodes[border->nodes[0]].at, json);
    point_write(writer->board->nodes[border->nodes[1]].at, json);
    json_array_end(json);
    if (writer->every_place) {
        json_field_int(json, "id", index);
        write_numbers(json, "nodes", border->nodes, 2);
        write_cell_ids(writer, "cells", border->cells, border->cells[1] == NOWHERE ? 1 : 2);
    }
}

static void write_node(const struct writer *writer, int index)
{
    json_key(writer->json, "at");
    point_write(writer->board->nodes[index].at, writer->json);
    if (writer->every_place) {
        json_field_int(writer->json, "id", index);
        json_field_bool(writer->json, "rim", writer->board->nodes[index].on_rim);
    }
}

static void write_places(const struct writer *writer, const char *key, enum place_kind kind,
                         void (*write_place)(const struct writer *, int))
{
    json_field_array(writer->json, key);
    for (int i = 0; i < board_count(writer->board, kind); i++) {
        const struct elements *elements =
            board_elements(writer->board, (struct board_place){kind, i});
        if (kind != PLACE_CELL && !writer->every_place && !shows_any(writer, elements))
            continue;
        json_object_begin(writer->json);
        write_place(writer, i);
        write_elements(writer, elements);
        json_object_end(writer->json);
    }
    json_array_end(writer->json);
}

void board_write(const struct board *board, unsigned details, struct json_writer *json)
{
    struct writer writer = {board, (details & BOARD_WITH_HIDDEN) != 0,
                            (details & BOARD_WITH_EVERY_PLACE) != 0, json};
    json_object_begin(json);
    json_field_string(json, "name", board->name);
    write_parameters(&board->parameters, json);
    if (board->tiles.shape != TILES_NONE) {
        json_field_object(json, "tiles");
        json_field_string(json, "shape", tile_shape_keys[board->tiles.shape]);
        json_key(json, "width");
        json_double(json, board->tiles.width_mm);
        json_key(json, "height");
        json_double(json, board->tiles.height_mm);
        json_object_end(json);
    }
    json_field_string(json, "center", board->cells[board->center].id);
    write_places(&writer, "cells", PLACE_CELL, write_cell);
    write_places(&writer, "borders", PLACE_BORDER, write_border);
    write_places(&writer, "nodes", PLACE_NODE, write_node);
    json_object_end(json);
}
