#include "server/runtime/settings.h"

#include "common/base/memory.h"
#include "tests/unit/support/test.h"

TEST(every_default_is_a_valid_value)
{
    struct settings settings;
    struct error error;
    settings_init(&settings);
    ck_assert_str_eq(settings.server_listen, "127.0.0.1:3000");
    ck_assert_str_eq(settings.store_db, "turnkeep.db");
    ck_assert(settings.limits_rate);
#define TEXT_ROW(section, key, fallback) {#section, #key, fallback},
#define NUMBER_ROW(section, key, fallback, min, max) TEXT_ROW(section, key, fallback)
    static const char *const rows[][3] = {SETTINGS_LIST(TEXT_ROW, TEXT_ROW, NUMBER_ROW)};
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        ck_assert_msg(settings_set(&settings, rows[i][0], rows[i][1], rows[i][2], &error), "%s",
                      error.detail);
    settings_free(&settings);
}

TEST(a_switch_takes_the_usual_words)
{
    static const char *const words[] = {"off", "ON", "No", "yes", "False", "true", "0", "1"};
    struct settings settings;
    settings_init(&settings);
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        ck_assert(settings_set(&settings, "Limits", "RATE", words[i], NULL));
        ck_assert_int_eq(settings.limits_rate, i % 2);
    }
    settings_free(&settings);
}

TEST(the_environment_sets_ours_and_skips_the_rest)
{
    char *environment[] = {"PATH=/bin",
                           "TURNKEEP_ADMIN_TOKEN=a=b",
                           "TURNKEEP_STORE_CACHED_GAMES=7",
                           "TURNKEEP_SERVICE_HOST=10.0.0.1",
                           "TURNKEEP_PORT=tcp://10.0.0.1:3000",
                           "TURNKEEP_PORT_3000_TCP_PROTO=tcp",
                           "TURNKEEP_DB_SERVICE_HOST=10.0.0.2",
                           "TURNKEEP_DB_SERVICE_PORT=5432",
                           "TURNKEEP_DB_SERVICE_PORT_POSTGRES=5432",
                           "TURNKEEP_DB_PORT=tcp://10.0.0.2:5432",
                           "TURNKEEP_DB_PORT_5432_TCP_ADDR=10.0.0.2",
                           "TURNKEEP_SMTP_PORT=tcp://10.0.0.3:25",
                           "TURNKEEPER_X_Y=1",
                           NULL};
    struct settings settings;
    settings_init(&settings);
    ck_assert(settings_read_environment(&settings, environment, NULL));
    ck_assert_str_eq(settings.admin_token, "a=b");
    ck_assert_int_eq(settings.store_cached_games, 7);
    settings_free(&settings);
}

static const struct {
    char *variable;
    const char *complaint;
} mistakes[] = {
    {"TURNKEEP_ADMIN_TOKN=x", "TURNKEEP_ADMIN_TOKN: There is no setting [ADMIN] TOKN."},
    {"TURNKEEP_SMTP_PORT=587", "There is no setting [SMTP] PORT."},
    {"TURNKEEP_LIMITS_RATE=maybe",
     "TURNKEEP_LIMITS_RATE: [limits] rate must be on or off, not \"maybe\"."},
    {"TURNKEEP_GAMES_OPEN_DAYS=0",
     "[games] open_days must be a whole number from 1 to 3650, not \"0\"."},
    {"TURNKEEP_GAMES_OPEN_DAYS=", "not \"\"."},
};

TEST_EACH(a_wrong_variable_is_named, COUNT_OF(mistakes))
{
    struct settings settings;
    struct error error;
    settings_init(&settings);
    char *environment[] = {mistakes[row].variable, "TURNKEEP_LIMITS_RATE=on", NULL};
    ck_assert(!settings_read_environment(&settings, environment, &error));
    assert_contains(error.detail, mistakes[row].complaint);
    settings_free(&settings);
}
