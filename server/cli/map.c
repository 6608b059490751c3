// turnkeep map check, convert and draw.
#include <stdio.h>

#include "common/maps.h"
#include "common/rulesets.h"
#include "server/cli/map_files.h"
#include "server/runtime/log.h"

// A chunk is drawn repeated this often each way.
enum {
    PREVIEW_REPEATS = 4
};

static void print_count(int count, const char *noun, const char *after)
{
    printf("%d %s%s%s", count, noun, count == 1 ? "" : "s", after);
}

static void print_summary(const struct map_file *file)
{
    const struct province_map *provinces = file->document.provinces;
    const struct board *board = file->document.board;
    if (provinces) {
        int seas = province_map_count_seas(provinces);
        printf("A map of ");
        print_count(provinces->count - seas, "province", " and ");
        print_count(seas, "sea", ".\n");
    } else if (board) {
        printf("A board of ");
        print_count(board->cell_count, "cell", ", ");
        print_count(board->border_count, "border", " and ");
        print_count(board->node_count, "node", ".\n");
    } else {
        printf("A chunk of ");
        print_count(file->tiling->shape_count, "shape", " that fills the plane.\n");
    }
}

static int print_verdict(const struct problems *problems)
{
    struct buffer out = {0};
    struct json_writer json = {.out = &out};
    json_object_begin(&json);
    json_field_int(&json, "errors", problems->error_count);
    json_field_int(&json, "warnings", problems->warning_count);
    json_key(&json, "problems");
    problems_write(problems, &json);
    json_object_end(&json);
    int code = map_print_json(&out);
    return problems->error_count ? EXIT_FAILED : code;
}

// NULL if there is none to check it against.
static const struct ruleset *ruleset_of(const struct map_document *map, const struct ruleset *named)
{
    if (!map->board && map->keys.count == 0)
        return NULL;
    return named ? named : maps_guess_ruleset(map);
}

static int check(struct map_file *file, const struct ruleset *named,
                 const struct arguments *arguments)
{
    struct map_document *map = &file->document;
    const struct ruleset *ruleset = ruleset_of(map, named);
    if (ruleset)
        maps_check(ruleset, map);
    if (arguments_get(arguments, "json"))
        return print_verdict(&file->document.problems);
    if (!map_file_report(file, arguments->operand))
        return EXIT_FAILED;
    print_summary(file);
    if (ruleset)
        printf("%s can be played on it.\n", ruleset->name);
    return EXIT_DONE;
}

static int print_as(struct map_file *file, const struct ruleset *named,
                    const struct arguments *arguments, enum map_format format)
{
    const struct ruleset *ruleset = ruleset_of(&file->document, named);
    // A picture helps to finish a map, so it need not be playable yet.
    if (ruleset && format == FORMAT_SVG)
        maps_check_elements(ruleset, &file->document);
    else if (ruleset)
        maps_check(ruleset, &file->document);
    if (!map_file_report(file, arguments->operand))
        return EXIT_FAILED;
    if (file->tiling && format == FORMAT_JSON) {
        struct buffer out = {0};
        tiling_write(file->tiling, &(struct json_writer){.out = &out});
        return map_print_json(&out);
    }
    struct error error;
    if (file->tiling &&
        !(file->document.board = tiling_cut_repeats(file->tiling, PREVIEW_REPEATS, PREVIEW_REPEATS,
                                                    BOARD_CELLS_MAX, &error))) {
        log_line("%s", error.detail);
        return EXIT_FAILED;
    }
    return map_print(&file->document, format, !arguments_get(arguments, "no-geometry"));
}

static const struct ruleset *named_ruleset(const struct arguments *arguments)
{
    const char *id = arguments_get(arguments, "ruleset");
    return id ? rulesets_find(id) : NULL;
}

static int run_check(const struct arguments *arguments)
{
    struct map_source source;
    if (!map_source_get(arguments, arguments_get(arguments, "ruleset"), &source))
        return EXIT_WRONG_CALL;
    struct map_file file;
    bool read = map_file_read(&file, arguments->operand, source);
    int code = read ? check(&file, named_ruleset(arguments), arguments) : EXIT_FAILED;
    map_file_free(&file);
    return code;
}

static int run_as(const struct arguments *arguments, enum map_format format)
{
    struct map_source source;
    if (!map_source_get(arguments, arguments_get(arguments, "ruleset"), &source))
        return EXIT_WRONG_CALL;
    struct map_file file;
    bool read = map_file_read(&file, arguments->operand, source);
    int code = read ? print_as(&file, named_ruleset(arguments), arguments, format) : EXIT_FAILED;
    map_file_free(&file);
    return code;
}

static int run_convert(const struct arguments *arguments)
{
    enum map_format format;
    return map_format_get(arguments, &format) ? run_as(arguments, format) : EXIT_WRONG_CALL;
}

static int run_draw(const struct arguments *arguments)
{
    return run_as(arguments, FORMAT_SVG);
}

static const struct command check_command = {
    .name = "map check",
    .operand = "FILE",
    .summary = "List all that is wrong with a map, a board or a chunk.",
    .flags = {{"json", NULL, "Print the problems as JSON."}, ENCODING_FLAG, RULESET_FLAG},
    .run = run_check,
};

static const struct command convert_command = {
    .name = "map convert",
    .operand = "FILE",
    .summary = "Print a map in another format.",
    .flags = {FORMAT_FLAG,
              {"no-geometry", NULL, "Leave out the provinces' outlines."},
              ENCODING_FLAG,
              RULESET_FLAG},
    .run = run_convert,
};

static const struct command draw_command = {
    .name = "map draw",
    .operand = "FILE",
    .summary = "Print a picture of a map, a board or a chunk, as SVG.",
    .flags = {ENCODING_FLAG, RULESET_FLAG},
    .run = run_draw,
};

const struct command map_command = {
    .name = "map",
    .summary = "Check, convert, generate or draw a map.",
    .parts = (const struct command *const[]){&check_command, &convert_command,
                                             &map_generate_command, &draw_command, NULL},
};
