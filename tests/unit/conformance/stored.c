// Each game's tests/playthroughs/. If one fails, real stored games would too: put the old
// behaviour back, and make the change in a new version of the ruleset.
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/base/json_fields.h"
#include "common/base/json_reader.h"
#include "common/conformance/playthrough.h"
#include "common/rulesets.h"
#include "tests/unit/support/test.h"

static const glob_t *stored(void)
{
    static glob_t found;
    if (!found.gl_pathv)
        glob(SOURCE_ROOT "/{.,tests}/games/*/tests/playthroughs/*.json", GLOB_BRACE, NULL, &found);
    return &found;
}

static cJSON *read_stored(size_t index, const struct ruleset **ruleset)
{
    const char *path = stored()->gl_pathv[index];
    FILE *file = fopen(path, "r");
    char *text = NULL;
    size_t capacity = 0;
    ssize_t size = file ? getdelim(&text, &capacity, '\0', file) : -1;
    ck_assert_msg(size > 0 && fclose(file) == 0, "%s cannot be read.", path);
    struct error error;
    cJSON *tree = json_parse(text, (size_t)size, &error);
    free(text);
    const char *id = "";
    int version = 0;
    bool valid = tree && json_require_string(tree, "ruleset", &id, &error) &&
                 json_require_int(tree, "version", 1, INT16_MAX, &version, &error);
    ck_assert_msg(valid, "%s: %s", path, error.detail);
    *ruleset = rulesets_find_version(id, version);
    ck_assert_msg(*ruleset, "%s: version %d of %s is not listed.", path, version, id);
    return tree;
}

TEST_EACH(a_stored_game_replays, stored()->gl_pathc)
{
    const struct ruleset *ruleset;
    cJSON *tree = read_stored((size_t)row, &ruleset);
    struct error error;
    ck_assert_msg(playthrough_replay(ruleset, tree, &error), "%s: %s", stored()->gl_pathv[row],
                  error.detail);
    cJSON_Delete(tree);
}

TEST_EACH(the_newest_version_takes_a_stored_definition, stored()->gl_pathc)
{
    const struct ruleset *ruleset;
    cJSON *tree = read_stored((size_t)row, &ruleset);
    const struct ruleset *newest = rulesets_find(ruleset->id);
    struct error error;
    void *setup = newest->load_setup(newest, json_get(tree, "definition"), &error);
    ck_assert_msg(setup, "%s: %s", stored()->gl_pathv[row], error.detail);
    newest->free_setup(setup);
    cJSON_Delete(tree);
}

TEST(every_version_of_every_ruleset_has_a_stored_game)
{
    for (const struct ruleset *const *wanted = rulesets_all(); *wanted; wanted++) {
        const struct ruleset *found = NULL;
        for (size_t i = 0; i < stored()->gl_pathc && found != *wanted; i++)
            cJSON_Delete(read_stored(i, &found));
        ck_assert_msg(found == *wanted, "Record one for version %d of %s: see docs/testing.md.",
                      (*wanted)->version, (*wanted)->id);
    }
}
