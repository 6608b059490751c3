// The games in tests/playthroughs/. If one fails, real stored games would too: put the old
// behaviour back, and make the change in a new version of the ruleset.
#include "common/base/assets.h"
#include "common/base/json_fields.h"
#include "common/base/json_reader.h"
#include "common/rulesets.h"
#include "tests/unit/conformance/playthrough.h"
#include "tests/unit/support/test.h"

extern const struct asset_set playthrough_assets;

static cJSON *read_stored(size_t index, const struct ruleset **ruleset)
{
    const struct asset *file = &playthrough_assets.assets[index];
    struct error error;
    cJSON *tree = json_parse(file->content.data, file->content.size, &error);
    const char *id = "";
    int version = 0;
    bool valid = tree && json_require_string(tree, "ruleset", &id, &error) &&
                 json_require_int(tree, "version", 1, INT16_MAX, &version, &error);
    ck_assert_msg(valid, "%s: %s", file->path, error.detail);
    *ruleset = rulesets_find_version(id, version);
    ck_assert_msg(*ruleset, "%s: version %d of %s is not listed.", file->path, version, id);
    return tree;
}

TEST_EACH(a_stored_game_replays, playthrough_assets.count)
{
    const struct ruleset *ruleset;
    cJSON *tree = read_stored((size_t)row, &ruleset);
    struct error error;
    ck_assert_msg(playthrough_replay(ruleset, tree, &error), "%s: %s",
                  playthrough_assets.assets[row].path, error.detail);
    cJSON_Delete(tree);
}

TEST_EACH(the_newest_version_takes_a_stored_definition, playthrough_assets.count)
{
    const struct ruleset *ruleset;
    cJSON *tree = read_stored((size_t)row, &ruleset);
    const struct ruleset *newest = rulesets_find(ruleset->id);
    struct error error;
    void *setup = newest->load_setup(json_get(tree, "definition"), &error);
    ck_assert_msg(setup, "%s: %s", playthrough_assets.assets[row].path, error.detail);
    newest->free_setup(setup);
    cJSON_Delete(tree);
}

TEST(every_version_of_every_ruleset_has_a_stored_game)
{
    for (const struct ruleset *const *wanted = rulesets; *wanted; wanted++) {
        const struct ruleset *found = NULL;
        for (size_t i = 0; i < playthrough_assets.count && found != *wanted; i++)
            cJSON_Delete(read_stored(i, &found));
        ck_assert_msg(found == *wanted, "Record one for version %d of %s: see docs/testing.md.",
                      (*wanted)->version, (*wanted)->id);
    }
}
