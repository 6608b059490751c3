#include "server/play/map_work.h"

#include "common/base/json_reader.h"
#include "server/play/internal.h"

bool map_work_start(struct steps *steps, struct play *play, struct offload *work)
{
    work->busy = "Too many maps are being checked. Try again shortly.";
    return offload_start(steps, play->mappers, work);
}

bool map_work_read_saved(struct map_document *map, const struct saved_map *saved,
                         struct error *error)
{
    // Not as a file, which has a limit of size that the canonical form may pass.
    cJSON *tree = json_parse(saved->content.data, saved->content.size, NULL);
    bool is_sound = tree && map_document_read_json(map, tree);
    cJSON_Delete(tree);
    problems_free(&map->problems);
    map->problems = (struct problems){0};
    return is_sound || error_set(error, ERROR_DAMAGED, "That map is damaged.");
}

bool map_work_require_sound(struct map_document *map, const char *code, struct error *error)
{
    problems_sort(&map->problems);
    if (problems_pass(&map->problems, error))
        return true;
    error->kind = ERROR_AGAINST_RULES;
    error_recode(error, code);
    return false;
}

void map_work_tell_problems(struct map_document *map, struct steps *steps)
{
    if (map->problems.count == 0)
        return;
    struct buffer text = {0};
    struct json_writer json = {.out = &text};
    json_key(&json, "problems");
    problems_write(&map->problems, &json);
    steps->error_fields = arena_copy(steps->arena, buffer_bytes(&text));
    buffer_free(&text);
}
