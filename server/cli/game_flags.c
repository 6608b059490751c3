#include "server/cli/game_flags.h"

#include <unistd.h>

#include "common/base/json_reader.h"
#include "common/rulesets.h"
#include "server/cli/game/folder.h"
#include "server/cli/own_map.h"

static bool refuse_ruleset(const char *id, struct error *error)
{
    struct buffer known = {0};
    for (const struct ruleset *const *ruleset = rulesets_all(); *ruleset; ruleset++) {
        if (rulesets_find((*ruleset)->id) == *ruleset)
            buffer_printf(&known, "%s%s", known.size ? ", " : "", (*ruleset)->id);
    }
    error_format(error, ERROR_NOT_FOUND, "There is no ruleset \"%.100s\". Choose from: %s.", id,
                 buffer_text(&known));
    buffer_free(&known);
    return false;
}

bool game_flags_find_ruleset(const struct arguments *arguments, const struct ruleset **ruleset,
                             struct error *error)
{
    const char *name = arguments->operand;
    *ruleset = rulesets_find(name);
    if (!*ruleset && (strchr(name, '/') || access(name, F_OK) == 0)) {
        // It is kept until the program ends.
        static const struct ruleset *from_folder;
        *ruleset = from_folder = game_folder_load(name, 1, NULL, error);
        return from_folder != NULL;
    }
    return *ruleset || refuse_ruleset(arguments->operand, error);
}

bool game_flags_make_rules(const struct arguments *arguments, const struct ruleset *ruleset,
                           int seat_count, struct rules *rules, struct error *error)
{
    const char *text = arguments_get(arguments, "options");
    cJSON *options = text ? json_parse(text, strlen(text), error) : NULL;
    if (text && !options)
        return error_set(error, error->kind, "--options: %s", error->detail);
    bool made = own_map_make_rules(rules, ruleset, options, seat_count, error);
    cJSON_Delete(options);
    return made;
}
