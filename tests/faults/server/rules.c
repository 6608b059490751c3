// With the fault "rules", an action of the sample game deals a card that does not exist.
#include "common/rulesets.h"
#include "tests/faults/server/faults.h"
#include "tests/games/sample/rules/game.h"

// The linker's --wrap gives these their names.
const struct ruleset *find_real(const char *id,
                                int version) __asm__("__real_rulesets_find_version");
const struct ruleset *find_faulty(const char *id,
                                  int version) __asm__("__wrap_rulesets_find_version");

static const struct ruleset *real;
static struct ruleset faulty;

static bool apply(const void *setup, void *state, int seat, const void *action,
                  struct effects *effects, struct error *error)
{
    bool applied = real->apply(setup, state, seat, action, effects, error);
    if (applied && fault_strikes("rules"))
        ((struct state *)state)->players[seat].hand |= 1;
    return applied;
}

__attribute__((constructor)) static void copy_ruleset(void)
{
    real = rulesets_find("sample");
    faulty = *real;
    faulty.apply = apply;
}

// Only games that are read from the store are found this way.
const struct ruleset *find_faulty(const char *id, int version)
{
    const struct ruleset *found = find_real(id, version);
    return found == real ? &faulty : found;
}
