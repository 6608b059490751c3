#include "server/cli/own_map.h"

#include <cJSON.h>

#include "common/maps.h"
#include "common/options.h"
#include "server/cli/map_files.h"

static bool read_checked(struct map_file *file, const struct ruleset *ruleset, const cJSON *options,
                         struct error *error)
{
    const char *path = options_own_map(ruleset, options);
    if (!map_file_read(file, path, maps_source(ruleset)))
        return options_refuse_map(ruleset, options, "the path of a map's file", error);
    if (file->tiling)
        return error_set(error, ERROR_INVALID_FIELD,
                         "%s is a chunk. `turnkeep map generate` cuts a board from it.", path);
    maps_check(ruleset, &file->document);
    return map_file_report(file, path) ||
           error_set(error, ERROR_INVALID_FIELD, "%s cannot be played on %s.", ruleset->name, path);
}

bool own_map_make_rules(struct rules *rules, const struct ruleset *ruleset, const cJSON *options,
                        int seat_count, struct error *error)
{
    if (!options_own_map(ruleset, options))
        return rules_make(rules, ruleset, options, seat_count, error);
    struct map_file file;
    struct buffer definition = {0};
    bool made =
        read_checked(&file, ruleset, options, error) &&
        rules_define_on_map(ruleset, options, &file.document, seat_count, &definition, error) &&
        rules_load(rules, ruleset, buffer_bytes(&definition), error);
    buffer_free(&definition);
    map_file_free(&file);
    return made;
}
