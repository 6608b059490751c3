// The one way that a map gets in: any bytes, read as a board or a province map, with all problems.
#pragma once

#include "common/board/board_json.h"
#include "common/board/provinces/province_map.h"

enum {
    MAP_BYTES_MAX = 1024 * 1024
};

struct map_document;

// A game's own way to write a board, such as rows of characters.
struct map_notation {
    // For both, the file is `json` if it is that, and else `text`: UTF-8 with lines that end in LF.
    bool (*recognises)(const struct cJSON *json, const char *text);
    // Gives the document a board, or errors. It may get text that it does not recognise.
    void (*read)(const struct cJSON *json, const char *text, struct map_document *document);
    // A file with the only shape of board that the game has, which the editor then keeps to.
    const char *blank;
    const char *hint; // a sentence for those about to import a file
};

// What is known of a file before it is read. Any part may be NULL.
struct map_source {
    const struct map_notation *notation; // of the game that it is for
    // Where its game is not known: the notation that recognises it, or NULL.
    const struct map_notation *(*find_notation)(const struct cJSON *json, const char *text);
    const char *encoding;
    const char *way_out; // a sentence that says how to name another encoding
};

// A board with provinces painted on it has both parts.
struct map_document {
    struct board *board;            // also kept if only its provinces have errors
    struct province_map *provinces; // with geometry; NULL if there is any error
    struct typed_keys keys;         // of its provinces and seas
    struct problems problems;
    bool needs_encoding; // it is not text in the one that was tried, and may be in another
};

// JSON, CSV or a game's own notation. True if there is no error. Always free the document. Laying
// out a large map that has no geometry takes some tenths of a second.
bool map_document_read(struct map_document *document, struct bytes file, struct map_source source);
// For a map as we store it, which is never in a game's notation.
bool map_document_read_json(struct map_document *document, const struct cJSON *file);
void map_document_free(struct map_document *document);

// Whether the JSON is for tiling_read instead.
bool map_json_is_chunk(const struct cJSON *file);
