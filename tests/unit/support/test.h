// Check tests that register themselves. A file is a suite and a test is a case, so
// CK_RUN_SUITE=codec (the file's name) or CK_RUN_CASE=TEST_NAME runs only those.
//
//     TEST(a_city_costs_two_stone)
//     {
//         ck_assert_int_eq(...);
//     }
#pragma once

#include <check.h>

#include "common/referee.h"

// For rules whose calls cannot fail.
#define REFEREE(rules) (&(struct referee){(rules).ruleset, (rules).setup})
#include <string.h>

struct test {
    TTest check;
    int runs;
    struct test *next;
};

void test_register(struct test *test, int runs);

// Runs `runs` times, each in its own process, with `row` counting from 0.
#define TEST_EACH(name, runs)                                                \
    static void name(int row);                                               \
    __attribute__((constructor)) static void register_##name(void)           \
    {                                                                        \
        static struct test test = {{#name, name, __FILE__, __LINE__}, 0, 0}; \
        test_register(&test, (int)(runs));                                   \
    }                                                                        \
    static void name(__attribute__((unused)) int row)

#define TEST(name) TEST_EACH(name, 1)

#define assert_contains(text, part) \
    ck_assert_msg(strstr(text, part) != NULL, "\"%.900s\" lacks \"%s\"", text, part)
