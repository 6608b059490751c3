#include "tests/unit/support/test.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    TIMEOUT_SECONDS = 240 // only against a hang
};

static struct test *first_test;
static struct test **next_test = &first_test;

void test_register(struct test *test, int runs)
{
    test->runs = runs;
    *next_test = test;
    next_test = &test->next;
}

// Check keeps the pointer, so the name lasts as long as the process.
static const char *suite_name(const char *path)
{
    static char names[4096];
    static size_t used;
    const char *slash = strrchr(path, '/');
    const char *file = slash ? slash + 1 : path;
    size_t length = strcspn(file, ".");
    if (used + length >= sizeof names)
        return file;
    const char *name = memcpy(names + used, file, length);
    used += length + 1;
    return name;
}

int main(void)
{
    SRunner *runner = srunner_create(NULL);
    Suite *suite = NULL;
    const char *file = "";
    for (const struct test *test = first_test; test; test = test->next) {
        if (strcmp(file, test->check.file) != 0) {
            file = test->check.file;
            suite = suite_create(suite_name(file));
            srunner_add_suite(runner, suite);
        }
        TCase *test_case = tcase_create(test->check.name);
        tcase_set_timeout(test_case, TIMEOUT_SECONDS);
        tcase_add_loop_test(test_case, &test->check, 0, test->runs);
        suite_add_tcase(suite, test_case);
    }
    srunner_run_all(runner, CK_ENV);
    int ran = srunner_ntests_run(runner);
    int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    if (ran == 0)
        fputs("No test ran.\n", stderr);
    return ran > 0 && failed == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
