// The most processor time that each call into a ruleset takes in a random game on the map that
// comes on standard input. tests/bench/largest-maps.js runs it.
#include <malloc.h>
#include <stdio.h>
#include <time.h>

#include "common/base/memory.h"
#include "common/maps.h"
#include "common/referee.h"
#include "common/rulesets.h"
#include "tests/bench/rules_limits.h"

enum {
    STEPS_MAX = 300
};

enum call {
    CHECK,
    LOAD,
    WRITE_SETUP,
    LIST,
    SAMPLE,
    APPLY,
    VIEW,
    STORE,
    CALL_COUNT
};

static const char *const call_names[] = {"check",  "load",  "setup", "legal",
                                         "sample", "apply", "view",  "store"};
static double longest[CALL_COUNT];

static double milliseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

#define TIMED(call, ...)                                               \
    do {                                                               \
        double started = milliseconds();                               \
        __VA_ARGS__;                                                   \
        longest[call] = fmax(longest[call], milliseconds() - started); \
    } while (0)

static size_t heap_in_use(void)
{
    struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

static bool go_on(void *context, const void *action)
{
    (void)context, (void)action;
    return true;
}

static void time_choices(const struct rules *rules, const void *state, int seat,
                         struct quick_rng *rng, union action_space *action)
{
    TIMED(LIST,
          rules->ruleset->walk_legal(rules->setup, state, seat, ACTION_KIND_ANY, go_on, NULL));
    TIMED(SAMPLE, referee_sample_action(&(struct referee){rules->ruleset, rules->setup}, state,
                                        seat, rng, action));
}

static void time_worst_case(const struct rules *rules, const void *state, int seat,
                            struct quick_rng *rng)
{
    union action_space action;
    void *worst = state_copy(rules->ruleset, state);
    make_worst_case(rules->setup, worst, seat, rng);
    time_choices(rules, worst, seat, rng, &action);
    state_free(rules->ruleset, worst);
}

static void time_game(const struct rules *rules)
{
    const struct ruleset *ruleset = rules->ruleset;
    struct quick_rng rng = {1};
    struct seed seed = quick_seed(&rng);
    struct buffer out = {0};
    struct json_writer json = {.out = &out};
    void *state = memory_zeroed(rules->ruleset->state_size);
    ruleset->start(rules->setup, &seed, state);
    TIMED(WRITE_SETUP, ruleset->write_setup(rules->setup, 0, &json));
    seat_set to_move = ruleset->seats_to_move(rules->setup, state);
    for (int step = 0; step < STEPS_MAX && to_move; step++) {
        int seat = __builtin_ctz(to_move);
        union action_space action;
        if (make_worst_case)
            time_worst_case(rules, state, seat, &rng);
        time_choices(rules, state, seat, &rng, &action);
        TIMED(
            APPLY,
            referee_preview(&(struct referee){rules->ruleset, rules->setup}, state, seat, &action,
                            &json, NULL),
            ruleset->apply(rules->setup, state, seat, &action, &(struct effects){.events = &out},
                           NULL),
            referee_check_invariants(&(struct referee){rules->ruleset, rules->setup}, state, NULL));
        TIMED(VIEW, ruleset->write_state(rules->setup, state, seat, &json));
        out.size = 0;
        struct referee referee = {ruleset, rules->setup};
        TIMED(STORE, referee_encode(&referee, state, &out),
              state_free(ruleset, referee_decode(&referee, buffer_bytes(&out), NULL)));
        to_move = ruleset->seats_to_move(rules->setup, state);
    }
    buffer_free(&out);
    free(state);
}

static bool time_setup(const struct ruleset *ruleset, struct map_document *map, struct error *error)
{
    struct buffer definition = {0};
    struct rules rules = {0};
    bool loaded = problems_pass(&map->problems, error) &&
                  rules_define_on_map(ruleset, NULL, map, 2, &definition, error);
    size_t heap_before = heap_in_use();
    TIMED(LOAD, loaded = loaded && rules_load(&rules, ruleset, buffer_bytes(&definition), error));
    if (loaded) {
        printf("  %zu KB loaded;", (heap_in_use() - heap_before) / 1024);
        time_game(&rules);
    }
    rules_free(&rules);
    buffer_free(&definition);
    return loaded;
}

int main(int argc, char **argv)
{
    const struct ruleset *ruleset = argc == 2 ? rulesets_find(argv[1]) : NULL;
    if (!ruleset) {
        fputs("usage: rules-limits RULESET < MAP\n", stderr);
        return 2;
    }
    struct buffer file = {0};
    file.size = fread(buffer_reserve(&file, MAP_BYTES_MAX + 1), 1, MAP_BYTES_MAX + 1, stdin);
    struct map_document map;
    struct error error;
    TIMED(CHECK, map_document_read(&map, buffer_bytes(&file), maps_source(ruleset)),
          maps_check(ruleset, &map));
    if (!time_setup(ruleset, &map, &error))
        printf("  %s", error.detail);
    for (int call = 0; call < CALL_COUNT; call++)
        printf(" %s %.1f", call_names[call], longest[call]);
    puts(" ms");
    map_document_free(&map);
    buffer_free(&file);
    return 0;
}
