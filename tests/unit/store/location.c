#include "server/store/sql/sql.h"
#include "server/store/store.h"
#include "tests/unit/support/test.h"

static const struct {
    const char *location;
    const char *name;
} names[] = {
    {"games/turnkeep.db", "games/turnkeep.db"},
    {"postgres://db.example/games", "postgres://db.example/games"},
    {"postgresql://ada:secret@db.example:5433/games", "postgresql://db.example:5433/games"},
    {"postgres://db.example/games?password=secret", "postgres://db.example/games"},
    {"postgres://ada:se@cr/et@db.example/games", "postgres://db.example/games"},
    {"postgres://ada:sec?ret@db.example/games", "postgres://..."},
    {"postgres://db.example/games?password=sec@ret", "postgres://..."},
};

TEST_EACH(a_name_has_no_password, COUNT_OF(names))
{
    struct buffer name = {0};
    ck_assert_str_eq(store_describe(names[row].location, &name), names[row].name);
    buffer_free(&name);
}

static const char *const unreadable[] = {
    "postgres://ada:secret@secret@127.0.0.1:1/games",
    "postgres://ada:secret/secret@127.0.0.1:1/games",
    "postgres://ada:secret%secret@127.0.0.1:1/games",
    "postgres://127.0.0.1:1/games?secret=secret",
    "mysql://ada:secret@127.0.0.1:1/games",
};

TEST_EACH(a_url_that_cannot_be_read_is_not_quoted, COUNT_OF(unreadable))
{
    struct error error;
    ck_assert_ptr_null(sql_open(unreadable[row], SQL_READER, &error));
    assert_contains(error.detail, "postgres://");
    assert_contains(error.detail, "URL");
    ck_assert_ptr_null(strstr(error.detail, "secret"));
}
