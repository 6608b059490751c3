#include "server/notify/outcomes.h"

#include "common/base/memory.h"
#include "tests/unit/support/test.h"

static const int64_t noon = INT64_C(1894017600000); // Monday 7 January 2030

TEST(retry_after_is_seconds_or_a_date_and_at_most_a_day)
{
    static const struct {
        const char *value;
        int64_t wait;
    } cases[] = {
        {"120", 2 * MINUTE},
        {"1.5", 1500},
        {"99999999999999999999999", DAY},
        {"Mon, 07 Jan 2030 13:00:00 GMT", HOUR},
        {"Mon, 07 Jan 2030 11:00:00 GMT", 0},
        {"Fri, 31 Dec 9999 23:59:59 GMT", DAY},
        {"", 0},
        {"-5", 0},
        {"soon", 0},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        ck_assert_int_eq(retry_after_parse(cases[i].value, noon), cases[i].wait);
}

TEST(a_status_means_what_its_service_means_by_it)
{
    static const struct {
        enum channel_kind kind;
        int status;
        enum delivery_outcome outcome;
    } cases[] = {
        {CHANNEL_WEBHOOK, 299, DELIVERY_SENT},   {CHANNEL_WEBHOOK, 100, DELIVERY_FAILED},
        {CHANNEL_WEBHOOK, 404, DELIVERY_FAILED}, {CHANNEL_WEBHOOK, 410, DELIVERY_GONE},
        {CHANNEL_DISCORD, 404, DELIVERY_GONE},   {CHANNEL_DISCORD, 429, DELIVERY_FAILED},
        {CHANNEL_SLACK, 400, DELIVERY_REFUSED},  {CHANNEL_SLACK, 500, DELIVERY_FAILED},
        {CHANNEL_NTFY, 404, DELIVERY_REFUSED},   {CHANNEL_NTFY, 301, DELIVERY_REFUSED},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct delivery delivery = {.channel.kind = cases[i].kind};
        delivery_judge(&delivery, &(struct reply){.status = cases[i].status}, noon);
        ck_assert_int_eq(delivery.outcome, cases[i].outcome);
        ck_assert_int_eq(delivery.error[0] == '\0', cases[i].outcome == DELIVERY_SENT);
    }
}
