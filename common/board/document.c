#include "common/board/document.h"

#include "common/base/encoding.h"
#include "common/base/json_fields.h"
#include "common/base/json_reader.h"
#include "common/base/memory.h"
#include "common/board/provinces/layout.h"
#include "common/board/provinces/painted.h"
#include "common/board/provinces/readers.h"

static bool finish(struct map_document *document)
{
    if (document->provinces && document->provinces->regions[0].outline.ring_count == 0)
        province_map_lay_out(document->provinces);
    problems_sort(&document->problems);
    return document->problems.error_count == 0;
}

bool map_json_is_chunk(const cJSON *file)
{
    return cJSON_IsArray(file) ? cJSON_IsArray(file->child)
                               : cJSON_IsObject(file) && cJSON_IsArray(json_get(file, "shapes"));
}

// In a province map every value is an object, so it may have a province called "cells".
static bool is_board(const cJSON *file)
{
    const cJSON *cells = json_get(file, "cells");
    return cells ? !cJSON_IsObject(cells) : cJSON_IsString(json_get(file, "name"));
}

static const struct map_notation *recognise(struct map_source source, const cJSON *json,
                                            const char *text)
{
    if (source.find_notation)
        return source.find_notation(json, text);
    return source.notation && source.notation->recognises(json, text) ? source.notation : NULL;
}

static bool read_json(struct map_document *document, const cJSON *file, struct map_source source)
{
    struct problems *problems = &document->problems;
    if (map_json_is_chunk(file))
        return problems_error(problems, NO_SITE,
                              "This is the chunk of a tiling. Cut a board from it first.");
    if (!cJSON_IsObject(file))
        return problems_error(problems, NO_SITE,
                              "A map in JSON is an object: a board, or provinces by key.");
    const struct map_notation *notation = recognise(source, file, NULL);
    if (notation) {
        notation->read(file, NULL, document);
        return finish(document);
    }
    if (is_board(file))
        document->board = board_read(file, problems);
    else
        document->provinces = province_map_read_json(file, problems, &document->keys);
    if (document->board && board_has_provinces(document->board))
        document->provinces = province_map_from_board(document->board, problems, &document->keys);
    return finish(document);
}

bool map_document_read_json(struct map_document *document, const cJSON *file)
{
    *document = (struct map_document){0};
    return read_json(document, file, (struct map_source){0});
}

// A spreadsheet's title may start with a bracket too, so what follows that decides.
static bool looks_like_json(const char *text)
{
    const char *const spaces = " \t\n";
    text += strspn(text, spaces);
    if (*text != '[')
        return *text == '{';
    return strchr("[]{\"", text[1 + strspn(text + 1, spaces)]) != NULL;
}

// NULL for a sheet of provinces. Unless a game is named, a row of headers settles that it is one.
static const struct map_notation *notation_of_text(struct buffer *text, struct map_source source)
{
    const struct map_notation *likely = recognise(source, NULL, buffer_text(text));
    if (source.notation && likely)
        return likely;
    const struct map_notation *other = source.notation ? source.notation : likely;
    return other && !province_sheet_has_headers(buffer_bytes(text)) ? other : NULL;
}

static bool read_text(struct map_document *document, struct buffer *text, struct map_source source)
{
    if (!looks_like_json(buffer_text(text))) {
        const struct map_notation *notation = notation_of_text(text, source);
        if (notation)
            notation->read(NULL, buffer_text(text), document);
        else
            document->provinces =
                province_map_read_csv(buffer_bytes(text), &document->problems, &document->keys);
        return finish(document);
    }
    struct error error;
    cJSON *file = json_parse(text->data, text->size, &error);
    if (!file)
        return problems_error(&document->problems, NO_SITE, "%s", error.detail);
    bool sound = read_json(document, file, source);
    cJSON_Delete(file);
    return sound;
}

static bool is_workbook(struct bytes file)
{
    return file.size >= 4 && (memcmp(file.data, "PK\x03\x04", 4) == 0 ||
                              memcmp(file.data, "\xD0\xCF\x11\xE0", 4) == 0);
}

bool map_document_read(struct map_document *document, struct bytes file, struct map_source source)
{
    *document = (struct map_document){0};
    if (file.size > MAP_BYTES_MAX)
        return problems_error(&document->problems, NO_SITE, "A map has at most %d bytes (1 MB).",
                              MAP_BYTES_MAX);
    if (is_workbook(file))
        return problems_error(&document->problems, NO_SITE,
                              "This is a workbook or an archive. Save the sheet as CSV.");
    struct buffer text = {0};
    struct error error;
    const char *way_out = source.way_out ? source.way_out : "Save the file as UTF-8.";
    bool is_text = encoding_decode(file, source.encoding, way_out, &text, &error);
    document->needs_encoding = !is_text && !encoding_of_mark(file);
    bool sound = is_text ? read_text(document, &text, source)
                         : problems_error(&document->problems, NO_SITE, "%s", error.detail);
    buffer_free(&text);
    return sound;
}

void map_document_free(struct map_document *document)
{
    board_free(document->board);
    province_map_free(document->provinces);
    free(document->keys.items);
    problems_free(&document->problems);
    *document = (struct map_document){0};
}
