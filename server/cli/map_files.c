#include "server/cli/map_files.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/base/encoding.h"
#include "common/base/json_fields.h"
#include "common/base/json_reader.h"
#include "common/board/svg.h"
#include "common/maps.h"
#include "common/rulesets.h"
#include "server/runtime/log.h"
#include "server/runtime/text.h"

// Stops one byte past the limit, which is enough to be refused.
static bool read_bytes(const char *path, struct buffer *content)
{
    FILE *stream = text_equal(path, "-") ? stdin : fopen(path, "rb");
    if (stream)
        content->size =
            fread(buffer_reserve(content, MAP_BYTES_MAX + 1), 1, MAP_BYTES_MAX + 1, stream);
    bool read = stream && !ferror(stream);
    if (!read)
        log_line("Cannot read %s: %s.", path, strerror(errno));
    if (stream && stream != stdin)
        fclose(stream);
    return read;
}

static cJSON *parse_chunk(struct bytes content, const char *encoding)
{
    struct buffer text = {0};
    bool decoded =
        content.size <= MAP_BYTES_MAX && encoding_decode(content, encoding, "", &text, NULL);
    cJSON *tree = decoded ? json_parse(text.data, text.size, NULL) : NULL;
    buffer_free(&text);
    if (tree && map_json_is_chunk(tree))
        return tree;
    cJSON_Delete(tree);
    return NULL;
}

bool map_source_get(const struct arguments *arguments, const char *ruleset,
                    struct map_source *source)
{
    const struct ruleset *named = ruleset ? rulesets_find(ruleset) : NULL;
    *source = maps_source(named);
    source->encoding = arguments_get(arguments, "encoding");
    source->way_out =
        "Save the file as UTF-8, or name its encoding, as in --encoding windows-1252.";
    if (ruleset && !named)
        log_line("There is no ruleset \"%.60s\".", ruleset);
    else if (source->encoding && !encoding_is_known(source->encoding))
        log_line("--encoding cannot be \"%.60s\". Give a name such as windows-1252.",
                 source->encoding);
    else
        return true;
    return false;
}

bool map_file_read(struct map_file *file, const char *path, struct map_source source)
{
    struct buffer content = {0};
    *file = (struct map_file){0};
    bool read = read_bytes(path, &content);
    cJSON *chunk = read ? parse_chunk(buffer_bytes(&content), source.encoding) : NULL;
    if (chunk)
        file->tiling = tiling_read(chunk, &file->document.problems);
    else if (read)
        map_document_read(&file->document, buffer_bytes(&content), source);
    cJSON_Delete(chunk);
    buffer_free(&content);
    return read;
}

void map_file_free(struct map_file *file)
{
    map_document_free(&file->document);
    free(file->tiling);
}

bool map_file_report(const struct map_file *file, const char *path)
{
    const struct problems *problems = &file->document.problems;
    for (int i = 0; i < problems->count; i++) {
        struct buffer text = {0};
        problem_describe(&problems->items[i], &text);
        fprintf(stderr, "%s: %s: %s\n", path, severity_keys[problems->items[i].severity],
                buffer_text(&text));
        buffer_free(&text);
    }
    int unlisted = problems->error_count + problems->warning_count - problems->count;
    if (unlisted > 0)
        fprintf(stderr, "%s: and %d more.\n", path, unlisted);
    return problems->error_count == 0;
}

bool map_format_get(const struct arguments *arguments, enum map_format *format)
{
    static const char *const names[] = {"json", "board", "csv", "svg", NULL};
    const char *name = arguments_get(arguments, "format");
    struct error error;
    int index = FORMAT_JSON;
    if (name && !words_choose(names, "--format", name, &index, &error)) {
        log_line("%s", error.detail);
        return false;
    }
    *format = (enum map_format)index;
    return true;
}

static int finish_output(struct buffer *out)
{
    buffer_free(out);
    return command_finish_output("result");
}

int map_print_json(struct buffer *json)
{
    const char *line = buffer_text(json);
    int depth = 0;
    bool in_list = false;
    for (const char *at = line; *at; at++) {
        if (*at == '"') {
            for (at++; *at != '"'; at++)
                at += *at == '\\';
        }
        bool opens = *at == '{' || *at == '[';
        depth += opens - (*at == '}' || *at == ']');
        if (opens && depth == 2)
            in_list = at[0] == '[' && at[1] == '{';
        if ((opens || *at == ',') && (depth == 1 || (depth == 2 && in_list))) {
            printf("%.*s\n%*s", (int)(at + 1 - line), line, 2 * depth, "");
            line = at + 1;
        }
    }
    printf("%.*s\n}\n", (int)strlen(line) - 1, line);
    return finish_output(json);
}

int map_print(const struct map_document *document, enum map_format format, bool with_geometry)
{
    const struct province_map *provinces = format == FORMAT_BOARD ? NULL : document->provinces;
    struct buffer out = {0};
    struct json_writer json = {.out = &out};
    if (!provinces && (format == FORMAT_CSV || !document->board)) {
        log_line(format == FORMAT_CSV ? "Only a map of provinces can be written as CSV."
                                      : "These provinces are not painted on a board.");
        return EXIT_FAILED;
    }
    if (format == FORMAT_CSV)
        province_map_write_csv(provinces, &out);
    else if (format == FORMAT_SVG && provinces)
        province_map_draw(provinces, &out);
    else if (format == FORMAT_SVG)
        board_draw(document->board, true, &out);
    else if (provinces)
        province_map_write(provinces, with_geometry, &json);
    else
        board_write(document->board, BOARD_WITH_HIDDEN, &json);

    if (format == FORMAT_JSON || format == FORMAT_BOARD)
        return map_print_json(&out);
    fputs(buffer_text(&out), stdout);
    return finish_output(&out);
}
