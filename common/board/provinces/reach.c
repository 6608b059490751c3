// A voyage crosses one sea, or two that are joined; it cannot stop at sea.
#include "common/board/provinces/draft.h"

struct voyage {
    const struct map_draft *draft;
    int groups[MAP_REGIONS_MAX]; // for a province, 1 + the first that reaches it
    int sizes[MAP_REGIONS_MAX + 1];
};

static void land_at(struct voyage *voyage, int province, int group);

static void leave(struct voyage *voyage, int from, int group, int seas_left)
{
    const struct province_map *map = voyage->draft->map;
    for (int to = 0; to < map->count; to++) {
        if (!voyage->draft->linked[from][to])
            continue;
        if (!map->regions[to].sea)
            land_at(voyage, to, group);
        else if (seas_left > 0)
            leave(voyage, to, group, seas_left - 1);
    }
}

static void land_at(struct voyage *voyage, int province, int group)
{
    if (voyage->groups[province])
        return;
    voyage->groups[province] = group;
    voyage->sizes[group]++;
    leave(voyage, province, group, 2);
}

void map_draft_check_reach(struct map_draft *draft)
{
    const struct province_map *map = draft->map;
    struct voyage voyage = {.draft = draft};
    int largest = 0;
    for (int i = 0; i < map->count; i++) {
        if (!map->regions[i].sea)
            land_at(&voyage, i, i + 1);
        if (voyage.sizes[i + 1] > voyage.sizes[largest])
            largest = i + 1;
    }
    for (int i = 0; i < map->count; i++) {
        const struct region *region = &map->regions[i];
        if (region->sea && !memchr(draft->linked[i], true, sizeof draft->linked[i]))
            problems_warn(draft->problems, draft->sites[i], "The sea \"%s\" borders nothing.",
                          region->key);
        if (!region->sea && voyage.groups[i] != largest)
            problems_add(draft->problems, SEVERITY_ERROR, draft->sites[i],
                         "\"%s\" cannot be reached from \"%s\" by land or sea.", region->key,
                         map->regions[largest - 1].key);
    }
}
