#include "common/rulesets.h"

#include <limits.h>
#include <stdatomic.h>

#include "common/base/memory.h"
#include "common/script/script.h"

// Each addition makes a new list, and keeps the old, which a reader may still be walking.
struct shelf {
    const struct shelf *older;
    size_t count;
    const struct ruleset *rulesets[];
};

struct claim {
    const struct claim *earlier;
    const char *id;
};

static const struct shelf *_Atomic newest;
static const struct claim *_Atomic last_claim;

const struct ruleset *const *rulesets_all(void)
{
    static const struct ruleset *const none[] = {NULL};
    const struct shelf *shelf = newest;
    return shelf ? shelf->rulesets : none;
}

static int rank_of(const struct ruleset *ruleset)
{
    return ruleset->rank ? ruleset->rank : INT_MAX;
}

static size_t place_for(const struct ruleset *const *list, const struct ruleset *ruleset)
{
    size_t place = 0;
    while (list[place] && strcmp(list[place]->id, ruleset->id) != 0)
        place++;
    if (list[place]) {
        while (list[place] && strcmp(list[place]->id, ruleset->id) == 0 &&
               list[place]->version > ruleset->version)
            place++;
        return place;
    }
    for (place = 0; list[place]; place++) {
        int order = rank_of(list[place]) - rank_of(ruleset);
        if (order > 0 || (order == 0 && strcmp(list[place]->id, ruleset->id) > 0))
            break;
    }
    return place;
}

bool rulesets_add(const struct ruleset *ruleset)
{
    for (;;) {
        const struct shelf *older = newest;
        if (rulesets_find_version(ruleset->id, ruleset->version))
            return false;
        size_t count = older ? older->count : 0;
        size_t place = older ? place_for(older->rulesets, ruleset) : 0;
        struct shelf *shelf = memory_zeroed(sizeof *shelf + (count + 2) * sizeof(void *));
        *shelf = (struct shelf){older, count + 1};
        for (size_t i = 0; i < count; i++)
            shelf->rulesets[i + (i >= place)] = older->rulesets[i];
        shelf->rulesets[place] = ruleset;
        if (atomic_compare_exchange_strong(&newest, &older, shelf))
            return true;
        free(shelf);
    }
}

const struct ruleset *rulesets_find(const char *id)
{
    for (const struct ruleset *const *ruleset = rulesets_all(); *ruleset; ruleset++) {
        if (strcmp((*ruleset)->id, id) == 0)
            return *ruleset;
    }
    return NULL;
}

const struct ruleset *rulesets_find_version(const char *id, int version)
{
    for (const struct ruleset *const *ruleset = rulesets_all(); *ruleset; ruleset++) {
        if (strcmp((*ruleset)->id, id) == 0 && (*ruleset)->version == version)
            return *ruleset;
    }
    return NULL;
}

const struct ruleset *rulesets_find_digest(const char *id, const char *digest)
{
    for (const struct ruleset *const *ruleset = rulesets_all(); *ruleset; ruleset++) {
        if (strcmp((*ruleset)->id, id) == 0 && (*ruleset)->script &&
            strcmp(script_digest(*ruleset), digest) == 0)
            return *ruleset;
    }
    return NULL;
}

static void take_off(const char *id)
{
    while (rulesets_find(id)) {
        const struct shelf *older = newest;
        struct shelf *shelf = memory_zeroed(sizeof *shelf + older->count * sizeof(void *));
        shelf->older = older;
        for (size_t i = 0; i < older->count; i++) {
            if (strcmp(older->rulesets[i]->id, id) != 0)
                shelf->rulesets[shelf->count++] = older->rulesets[i];
        }
        if (!atomic_compare_exchange_strong(&newest, &older, shelf))
            free(shelf);
    }
}

void rulesets_claim(const char *id)
{
    take_off(id);
    if (!rulesets_is_claimed(id))
        last_claim =
            memory_copy(&(struct claim){last_claim, memory_copy_text(id)}, sizeof(struct claim));
}

bool rulesets_is_claimed(const char *id)
{
    const struct claim *claim = last_claim;
    while (claim && strcmp(claim->id, id) != 0)
        claim = claim->earlier;
    return claim != NULL;
}
