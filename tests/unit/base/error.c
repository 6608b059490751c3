#include "common/base/error.h"

#include "tests/unit/support/test.h"

TEST(an_error_has_its_kinds_code_and_status)
{
    struct error error;
    ck_assert(!error_set(&error, ERROR_NOT_YOUR_TURN, "Seat %d is to move.", 2));
    ck_assert_str_eq(error.code, "notYourTurn");
    ck_assert_int_eq(error_status(error.kind), 409);
    ck_assert_str_eq(error.detail, "Seat 2 is to move.");
}

TEST(a_refusal_has_the_games_own_code)
{
    struct error error;
    ck_assert(!error_refuse(&error, "notEnoughFood", "Add food."));
    ck_assert_str_eq(error.code, "notEnoughFood");
    ck_assert_int_eq(error_status(error.kind), 422);
}

TEST(a_detail_can_be_wrapped_in_another)
{
    struct error error;
    error_format(&error, ERROR_INVALID_FIELD, "inner");
    error_format(&error, ERROR_DAMAGED, "outer: %s", error.detail);
    ck_assert_str_eq(error.detail, "outer: inner");
}

TEST(a_blamed_field_gains_its_parents_and_does_not_outlast_its_detail)
{
    struct error error;
    ck_assert(!error_invalid(&error, "name", "Too long."));
    error_within(&error, "seats.1");
    ck_assert_str_eq(error.field.path, "seats.1.name");
    error_format(&error, ERROR_DAMAGED, "outer: %s", error.detail);
    error_within(&error, "clock");
    ck_assert_str_eq(error.field.path, "");
}

TEST(a_detail_cut_inside_a_character_stays_utf8)
{
    struct error error;
    error_format(&error, ERROR_BAD_REQUEST, "%*s€", ERROR_DETAIL_SIZE - 3, "x");
    ck_assert_str_eq(error.detail + ERROR_DETAIL_SIZE - 4, "x??");
}
