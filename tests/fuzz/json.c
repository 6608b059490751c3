// The JSON reader.
#include "common/base/json_reader.h"
#include "server/runtime/text.h"
#include "tests/fuzz/target.h"

static void make_seeds(struct seeds *seeds)
{
    seeds->add(seeds, text_bytes("{\"a\": [1, -0.5e+3, true, false, null], \"b\": {\"c\": {}}}"));
    seeds->add(seeds, text_bytes("\xEF\xBB\xBF[\"\\u00e5\\ud83d\\ude00\\n\\\\ \xC3\xA5\"]\r\n"));
}

static void run(struct bytes input)
{
    struct error error = {0};
    cJSON *tree = json_parse(input.data, input.size, &error);
    if (!tree) {
        fuzz_require_reason(&error);
        return;
    }
    struct buffer written = {0};
    json_tree(&(struct json_writer){.out = &written}, tree);
    fuzz_require_json(&written, "what was read is read again once written");
    cJSON_Delete(tree);
}

FUZZ_TARGET(json, make_seeds, run)
