// Reading and printing, for the parts of `turnkeep map`. Each function reports its own errors.
#pragma once

#include "common/board/document.h"
#include "common/board/tiling.h"
#include "server/cli/command.h"

enum map_format {
    FORMAT_JSON, // the provinces if there are any, else the board
    FORMAT_BOARD,
    FORMAT_CSV,
    FORMAT_SVG
};

#define FORMAT_FLAG                                                                   \
    {                                                                                 \
        "format", "FORMAT", "json (the default), csv, svg, or board (painted cells)." \
    }

#define ENCODING_FLAG                                                                 \
    {                                                                                 \
        "encoding", "NAME", "The file's, such as windows-1251. The default is UTF-8." \
    }
#define RULESET_FLAG                                                                   \
    {                                                                                  \
        "ruleset", "ID", "The game that the map is for, which decides how it is read." \
    }

// What a file holds: a map, or else the chunk of a tiling. Its problems are the document's.
struct map_file {
    struct map_document document;
    struct tiling *tiling;
};

// From --encoding, and from --ruleset if it is given as `ruleset`.
bool map_source_get(const struct arguments *arguments, const char *ruleset,
                    struct map_source *source);
// "-" is standard input. False if it cannot be read; free it either way.
bool map_file_read(struct map_file *file, const char *path, struct map_source source);
void map_file_free(struct map_file *file);
// Lists the problems on standard error. True if none is an error.
bool map_file_report(const struct map_file *file, const char *path);

bool map_format_get(const struct arguments *arguments, enum map_format *format);
// These give the exit code.
int map_print(const struct map_document *document, enum map_format format, bool with_geometry);
// A line for each province, cell, shape or problem. Frees the buffer.
int map_print_json(struct buffer *json);

extern const struct command map_generate_command;
