// Players' map files: spreadsheets, JSON, and the chunks of tilings.
#include "common/maps.h"
#include "common/rulesets.h"

#include "common/base/assets.h"
#include "common/base/json_reader.h"
#include "common/board/provinces/generate.h"
#include "common/board/svg.h"
#include "server/runtime/text.h"
#include "tests/fuzz/target.h"

enum {
    SEED_PROVINCES = 12,
    SEED_SIZE_MAX = 32 * 1024,
    CUT_CELLS_MAX = 300
};

static void check_problems(const struct problems *problems)
{
    struct buffer text = {0};
    problems_write(problems, &(struct json_writer){.out = &text});
    fuzz_require_json(&text, "problems are JSON");
}

static void check_board(const struct board *board)
{
    struct buffer text = {0};
    board_draw(board, true, &text);
    text.size = 0;
    board_write(board, BOARD_WITH_HIDDEN, &(struct json_writer){.out = &text});
    fuzz_require_json(&text, "a board is written as JSON");
}

static void check_provinces(const struct province_map *provinces)
{
    struct buffer text = {0};
    province_map_draw(provinces, &text);
    province_map_write_csv(provinces, &text);
    text.size = 0;
    province_map_write(provinces, true, &(struct json_writer){.out = &text});
    fuzz_require_json(&text, "provinces are written as JSON");
}

void fuzz_map(struct bytes input)
{
    struct map_document map;
    if (map_document_read(&map, input, maps_source(NULL))) {
        if (map.board)
            check_board(map.board);
        if (map.provinces)
            check_provinces(map.provinces);
        const struct ruleset *ruleset = maps_guess_ruleset(&map);
        cJSON *options = memory_require(cJSON_Parse("{\"map\": \"own\"}"));
        if (ruleset && maps_check(ruleset, &map))
            fuzz_start_game(ruleset, options, &map);
        cJSON_Delete(options);
    }
    check_problems(&map.problems);
    map_document_free(&map);
}

static void paint_provinces(struct buffer *text)
{
    struct tiling *tiling = tiling_named("square");
    struct board *board = provinces_generate(tiling, SEED_PROVINCES, 1, NULL);
    board_write(board, BOARD_WITH_HIDDEN, &(struct json_writer){.out = text});
    board_free(board);
    free(tiling);
}

static void add_provinces(struct seeds *seeds, bool as_csv)
{
    struct buffer text = {0};
    struct map_document map;
    paint_provinces(&text);
    fuzz_require(map_document_read(&map, buffer_bytes(&text), maps_source(NULL)),
                 "a generated map is read");
    text.size = 0;
    if (as_csv)
        province_map_write_csv(map.provinces, &text);
    else
        province_map_write(map.provinces, true, &(struct json_writer){.out = &text});
    fuzz_add_seed(seeds, &text);
    map_document_free(&map);
}

static void make_csv_seeds(struct seeds *seeds)
{
    add_provinces(seeds, true);
    seeds->add(seeds, text_bytes("sep=;\r\nKey;Name;Resource;Strength;Sea;connection/0/to\r\n"
                                 "a;\"\xC5sby; \"\"old\"\"\";food;2,0;;b\r\nb;Firth;;;TRUE;\r\n"));
    seeds->add(seeds, (struct bytes){"\xFF\xFEk\0e\0y\0\t\0a\0\n\0", 14});
}

static void make_map_seeds(struct seeds *seeds)
{
    struct buffer text = {0};
    paint_provinces(&text);
    fuzz_add_seed(seeds, &text);
    add_provinces(seeds, false);
    seeds->add(
        seeds,
        text_bytes("{\"cells\":[{\"id\":\"a\",\"polygon\":[[0,0],[1,0],[1,1],[0,1]],"
                   "\"elements\":[{\"type\":\"piece\",\"parameters\":{\"seat\":\"0\"}}]},"
                   "{\"id\":\"b\",\"polygon\":[[1,0],[2,0],[2,1],[1,1]]},"
                   "{\"id\":\"c\",\"polygon\":[[2,0],[3,0],[3,1],[2,1]],"
                   "\"elements\":[{\"type\":\"piece\",\"parameters\":{\"seat\":\"1\"}}]}]}"));
    for (const struct ruleset *const *ruleset = rulesets_all(); *ruleset; ruleset++) {
        const struct asset_set *data = (*ruleset)->data;
        for (size_t i = 0; data && i < data->count; i++) {
            struct bytes file = data->assets[i].content;
            struct map_document map = {0};
            if (file.size <= SEED_SIZE_MAX && map_document_read(&map, file, maps_source(NULL)))
                seeds->add(seeds, file);
            map_document_free(&map);
        }
    }
}

static void make_chunk_seeds(struct seeds *seeds)
{
    for (const char *const *name = tiling_names; *name; name++) {
        struct buffer text = {0};
        struct tiling *tiling = tiling_named(*name);
        tiling_write(tiling, &(struct json_writer){.out = &text});
        fuzz_add_seed(seeds, &text);
        seeds->add(seeds, tiling_source(*name));
        free(tiling);
    }
}

static void check_cut(struct board *board)
{
    if (board)
        check_board(board);
    board_free(board);
}

static void run_chunk(struct bytes input)
{
    struct problems problems = {0};
    cJSON *chunk = json_parse(input.data, input.size, NULL);
    struct tiling *tiling = chunk ? tiling_read(chunk, &problems) : NULL;
    if (tiling) {
        check_cut(tiling_cut_repeats(tiling, 2, 2, CUT_CELLS_MAX, NULL));
        check_cut(tiling_cut_radius(tiling, 2, CUT_CELLS_MAX, NULL));
    }
    fuzz_require(!chunk || tiling || problems.error_count > 0, "a refusal has a reason");
    check_problems(&problems);
    problems_free(&problems);
    free(tiling);
    cJSON_Delete(chunk);
}

FUZZ_TARGET(csv, make_csv_seeds, fuzz_map)
FUZZ_TARGET(map, make_map_seeds, fuzz_map)
FUZZ_TARGET(chunk, make_chunk_seeds, run_chunk)
