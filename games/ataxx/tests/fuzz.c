// Ataxx positions, by the way that a player's option takes.
#include "common/base/json_reader.h"
#include "common/rulesets.h"
#include "games/hexxagon/rules/notation.h"
#include "server/runtime/text.h"
#include "tests/fuzz/target.h"

static void make_seeds(struct seeds *seeds)
{
    seeds->add(seeds, text_bytes("x5o/7/2-1-2/7/2-1-2/7/o5x x 0 1"));
    seeds->add(seeds, text_bytes("xxxxxxx/-------/-------/ooo4/7/7/7 o 99 200"));
}

static void run(struct bytes input)
{
    struct buffer text = {0};
    struct error error;
    struct fen fen;
    buffer_append(&text, input.data, input.size);
    if (hexx_fen_read(buffer_text(&text), &fen, &error)) {
        cJSON *options = memory_require(cJSON_CreateObject());
        cJSON_AddStringToObject(options, "fen", buffer_text(&text));
        fuzz_start_game(rulesets_find("ataxx"), options, NULL);
        cJSON_Delete(options);
    }
    buffer_free(&text);
}

FUZZ_TARGET(fen, make_seeds, run)
