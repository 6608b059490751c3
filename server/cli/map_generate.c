// turnkeep map generate.
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/base/random.h"
#include "common/board/provinces/generate.h"
#include "common/board/provinces/painted.h"
#include "server/cli/map_files.h"
#include "server/runtime/log.h"

// Each is negative if it was not given.
struct order {
    int64_t radius;
    int64_t across;
    int64_t down;
    int64_t provinces;
};

static bool read_order(const struct arguments *arguments, struct order *order)
{
    *order = (struct order){-1, -1, -1, -1};
    if (!arguments_get_int(arguments, "radius", 0, BOARD_CELLS_MAX, &order->radius) ||
        !arguments_get_int(arguments, "across", 1, BOARD_CELLS_MAX, &order->across) ||
        !arguments_get_int(arguments, "down", 1, BOARD_CELLS_MAX, &order->down) ||
        !arguments_get_int(arguments, "provinces", MAP_PROVINCES_MIN, MAP_PROVINCES_MAX,
                           &order->provinces))
        return false;
    const char *fault = NULL;
    if ((order->across > 0) != (order->down > 0))
        fault = "--across and --down go together.";
    else if (order->radius >= 0 && order->across > 0)
        fault = "Give either --radius, or --across and --down.";
    else if (order->radius < 0 && order->across < 0 && order->provinces < 0)
        fault = "map generate needs --radius, or --across and --down, or --provinces.";
    if (fault)
        log_line("%s", fault);
    return !fault;
}

static bool names_no_tiling(const char *name)
{
    FILE *file = strcmp(name, "-") ? fopen(name, "rb") : NULL;
    if (file)
        fclose(file);
    if (file || tiling_source(name).data || strcmp(name, "-") == 0)
        return false;
    struct buffer list = {0};
    for (int i = 0; tiling_names[i]; i++)
        buffer_printf(&list, "%s%s", i ? ", " : "", tiling_names[i]);
    log_line("--tiling %s is neither a file that can be read nor one of: %s.", name,
             buffer_text(&list));
    buffer_free(&list);
    return true;
}

static struct tiling *load_tiling(const char *name, struct map_source source)
{
    struct tiling *tiling = tiling_named(name);
    if (tiling)
        return tiling;
    struct map_file file;
    if (map_file_read(&file, name, source) && map_file_report(&file, name) && !file.tiling)
        log_line("%s is a map, not the chunk of a tiling.", name);
    map_document_free(&file.document);
    return file.tiling;
}

static uint64_t choose_seed(const char *given)
{
    char invented[16];
    if (!given) {
        snprintf(invented, sizeof invented, "%u", randombytes_uniform(1000000));
        log_line("--seed %s makes this map again.", invented);
    }
    struct seed seed = seed_from_text(given ? given : invented);
    return quick_from_seed(&seed).state;
}

static struct board *make_board(const struct tiling *tiling, const struct order *order,
                                uint64_t seed, struct error *error)
{
    if (order->radius < 0 && order->across < 0)
        return provinces_generate(tiling, (int)order->provinces, seed, error);
    int cells_max = order->provinces > 0 ? BOARD_FILE_CELLS_MAX : BOARD_CELLS_MAX;
    struct board *board =
        order->radius >= 0
            ? tiling_cut_radius(tiling, (int)order->radius, cells_max, error)
            : tiling_cut_repeats(tiling, (int)order->across, (int)order->down, cells_max, error);
    if (!board || order->provinces < 0 ||
        provinces_paint(board, (int)order->provinces, seed, error))
        return board;
    board_free(board);
    return NULL;
}

static int run(const struct arguments *arguments)
{
    const char *name = arguments_get(arguments, "tiling");
    struct order order;
    enum map_format format;
    if (!read_order(arguments, &order) || !map_format_get(arguments, &format) ||
        (name && names_no_tiling(name)))
        return EXIT_WRONG_CALL;
    struct map_source source;
    if (!map_source_get(arguments, NULL, &source))
        return EXIT_WRONG_CALL;
    struct tiling *tiling = load_tiling(name ? name : "hex", source);
    if (!tiling)
        return EXIT_FAILED;

    struct error error;
    uint64_t seed = order.provinces > 0 ? choose_seed(arguments_get(arguments, "seed")) : 0;
    struct map_document document = {.board = make_board(tiling, &order, seed, &error)};
    free(tiling);
    if (!document.board) {
        log_line("%s", error.detail);
        return EXIT_FAILED;
    }
    if (order.provinces > 0)
        document.provinces = province_map_from_board(document.board, &document.problems, NULL);
    int code = map_print(&document, format, true);
    map_document_free(&document);
    return code;
}

const struct command map_generate_command = {
    .name = "map generate",
    .summary = "Cut a board from a tiling, or invent a map of provinces.",
    .flags =
        {
            {"tiling", "NAME_OR_FILE", "A built-in tiling, or a chunk's file. The default is hex."},
            {"radius", "N", "All cells within N steps of the centre."},
            {"across", "N", "So many repeats of the chunk across."},
            {"down", "N", "So many repeats down."},
            {"provinces", "N", "Invent a map of 8 to 128 provinces."},
            {"seed", "TEXT", "The same seed gives the same provinces."},
            FORMAT_FLAG,
            ENCODING_FLAG,
        },
    .run = run,
};
