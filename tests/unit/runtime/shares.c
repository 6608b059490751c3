#include "server/runtime/shares.h"

#include "tests/unit/support/test.h"

enum {
    TASKS = 32
};

static struct shares shares;
static struct task tasks[TASKS];
static int added;

static void begin(int running_max)
{
    shares_init(&shares, running_max);
    added = 0;
}

static void add(const char *name, int count, int64_t microseconds)
{
    for (; count > 0; count--) {
        tasks[added] = (struct task){.patron.name = name, .microseconds = microseconds};
        shares_add(&shares, &tasks[added++]);
    }
}

// Runs so many, one at a time, and gives their patrons' initials.
static const char *run(int count)
{
    static char order[TASKS + 1];
    int ran = 0;
    for (struct task *task; ran < count && (task = shares_start_next(&shares));) {
        order[ran++] = task->patron.name[0];
        shares_finish(&shares, task);
    }
    order[ran] = '\0';
    return order;
}

static void end(void)
{
    run(TASKS);
    ck_assert_uint_eq(shares.by_name.count, 0);
    shares_free(&shares);
}

TEST(many_tasks_get_no_more_turns_than_few)
{
    begin(1);
    add("a", 5, 10);
    add("b", 2, 10);
    ck_assert_str_eq(run(TASKS), "ababaaa");
    end();
}

TEST(slow_tasks_get_no_more_time_than_quick_ones)
{
    begin(1);
    add("slow", 3, 35);
    add("quick", 8, 10);
    ck_assert_str_eq(run(TASKS), "sqqqqsqqqsq");
    end();
}

TEST(a_newcomer_is_soon_served_but_has_saved_nothing_up)
{
    begin(1);
    add("a", 12, 10);
    run(8);
    add("b", 4, 10);
    ck_assert_str_eq(run(TASKS), "abababab");
    end();
}

TEST(a_patron_leaves_a_thread_for_the_others)
{
    begin(1);
    add("a", 2, 0);
    struct task *first = shares_start_next(&shares);
    ck_assert_ptr_null(shares_start_next(&shares));
    add("b", 1, 0);
    ck_assert_str_eq(run(TASKS), "b");
    shares_finish(&shares, first);
    end();
}

TEST(only_one_who_has_more_waiting_is_pushed_out)
{
    begin(1);
    add("a", 3, 0);
    add("b", 2, 0);
    ck_assert_ptr_null(shares_push_out(&shares, &(struct patron){.name = "a"}));
    ck_assert_ptr_null(shares_push_out(&shares, &(struct patron){.name = "b"}));
    ck_assert_ptr_eq(shares_push_out(&shares, &(struct patron){.name = "c"}), &tasks[2]);
    ck_assert_str_eq(run(TASKS), "abab");
    end();
}
