// Adding rulesets while the program runs.
#include <pthread.h>

#include "common/base/memory.h"
#include "common/rulesets.h"
#include "tests/unit/support/test.h"

enum {
    THREADS = 4,
    VERSIONS = 200
};

static bool add(const char *id, int version, int rank)
{
    struct ruleset *ruleset =
        memory_copy(&(struct ruleset){.id = id, .version = version, .rank = rank}, sizeof *ruleset);
    bool is_added = rulesets_add(ruleset);
    if (!is_added)
        free(ruleset);
    return is_added;
}

// Those of this file, whose ids begin with a dot.
static const char *added_to(const struct ruleset *const *list)
{
    static struct buffer text;
    text.size = 0;
    for (; *list; list++) {
        if ((*list)->id[0] == '.')
            buffer_printf(&text, "%s%d", (*list)->id, (*list)->version);
    }
    return buffer_text(&text);
}

TEST(games_are_listed_by_rank_and_id_with_their_versions_together_and_the_newest_first)
{
    ck_assert(add(".b", 2, 0) && add(".z", 1, 5) && add(".a", 1, 0) && add(".y", 1, 7));
    const struct ruleset *const *earlier = rulesets_all();
    ck_assert(add(".b", 1, 1) && add(".b", 3, 0) && add(".x", 1, 7));
    ck_assert_str_eq(added_to(rulesets_all()), ".z1.x1.y1.a1.b3.b2.b1");
    ck_assert_str_eq(added_to(earlier), ".z1.y1.a1.b2");
    ck_assert_int_eq(rulesets_find(".b")->version, 3);
    ck_assert_ptr_null(rulesets_find_version(".b", 4));
}

TEST(a_version_that_is_there_already_is_not_replaced)
{
    ck_assert(add(".a", 1, 5));
    ck_assert(!add(".a", 1, 6));
    ck_assert_int_eq(rulesets_find(".a")->rank, 5);
    ck_assert_str_eq(added_to(rulesets_all()), ".a1");
}

static pthread_barrier_t ready;

// Counts its additions in `*context`, or leaves a negative number if it read a wrong list.
static void *add_and_read(void *context)
{
    int *count = context;
    pthread_barrier_wait(&ready);
    for (int version = 1; version <= VERSIONS; version++) {
        *count += add(".a", version, 1);
        const struct ruleset *const *list = rulesets_all();
        int newest = list[0]->version;
        for (int i = 0; i < newest; i++) {
            if (newest < version || list[i]->version != newest - i)
                *count = -THREADS * VERSIONS;
        }
    }
    return NULL;
}

TEST(threads_that_add_and_read_at_once_see_whole_lists_and_add_each_version_once)
{
    pthread_t threads[THREADS];
    int counts[THREADS] = {0};
    int total = 0;
    pthread_barrier_init(&ready, NULL, THREADS);
    for (int i = 0; i < THREADS; i++)
        ck_assert_int_eq(pthread_create(&threads[i], NULL, add_and_read, &counts[i]), 0);
    for (int i = 0; i < THREADS; i++) {
        pthread_join(threads[i], NULL);
        total += counts[i];
    }
    ck_assert_int_eq(total, VERSIONS);
}
