// The maps that a ruleset takes, declared as data. Uploads are checked against this, and the editor
// is drawn from it, so neither needs code for each game.
#pragma once

#include "common/board/document.h"

enum map_kind {
    MAP_BOARD,    // the game gets `board` of the document
    MAP_PROVINCES // it gets `provinces`, whether they were typed or painted
};

enum parameter_type {
    PARAMETER_TEXT,
    PARAMETER_INTEGER,
    PARAMETER_CHOICE,
    PARAMETER_FLAG // "true" or "false"
};

struct parameter_choice {
    const char *value;
    const char *title;
    const char *colour; // drawn in place of the element's; may be NULL
};

struct parameter_spec {
    const char *key;
    const char *title;
    enum parameter_type type;
    const struct parameter_choice *choices; // ends with a NULL value
    int min;
    int max;
    const char *initial; // what the editor starts with; may be NULL
    bool required;
};

enum {
    ON_CELLS = 1 << PLACE_CELL,
    ON_BORDERS = 1 << PLACE_BORDER,
    ON_NODES = 1 << PLACE_NODE
};

// A place holds at most one element of a type, and of a layer.
struct element_spec {
    const char *type;
    const char *title;
    const char *description;
    unsigned places;   // a sum of ON_ values
    const char *layer; // such as "terrain"; may be NULL
    bool hidden;
    const struct parameter_spec *parameters; // ends with a NULL key; may be NULL
    // A text parameter. Cells that agree in it are one region, which has one set of parameters.
    const char *region_key;
    const char *caption_key; // a choice parameter, whose title the editor writes below the disc

    // A border is drawn as a line of the colour, and anything else as a disc with the picture.
    const char *colour;  // "#rrggbb"
    const char *picture; // SVG path data, as lines on a 24 by 24 grid; may be NULL
    bool fills;          // colours its whole cell instead
};

struct map_spec {
    enum map_kind kind;
    const char *const *tilings; // names that end with NULL, or NULL for any tiling
    int cells_max;
    const struct element_spec *elements; // ends with a NULL type

    // The editor's first, empty board: so many repeats of this tiling, across and down.
    const char *blank_tiling;
    int blank_size;
    const struct map_notation *notation; // may be NULL

    // Why a province or sea cannot have this key, or NULL if it can. May be NULL.
    const char *(*refuse_key)(const char *key);
    // Adds what else is wrong, by place. The map has passed the declarations above. May be NULL.
    void (*check)(const struct map_document *map, struct problems *problems);
};

// NULL if the type is not declared.
const struct element_spec *map_spec_element(const struct map_spec *spec, const char *type);
void map_spec_write(const struct map_spec *spec, struct json_writer *json);
