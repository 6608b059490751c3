#include "server/store/whole/copy.h"

#include <errno.h>
#include <inttypes.h>
#include <sodium.h>
#include <sys/stat.h>
#include <unistd.h>

#include "server/store/location.h"
#include "server/store/whole/copy_tables.h"

struct side {
    struct sql *sql;
    struct buffer name;
};

// Of the rows that one reading of a table has given.
struct tally {
    crypto_generichash_state hash;
    unsigned char digest[crypto_generichash_BYTES];
    int64_t rows;
};

struct copy {
    struct tally tally;
    struct side source;
    struct side target;
    struct copy_watch watch;
    struct error *error;
    struct arena statements;
    struct buffer scratch;
    const char *insertion;
    int64_t expected; // rows in the table that is being read
    int64_t done;     // each row counts twice: written, and read back
    int64_t total;
};

static bool check_side(struct copy *copy, struct side *side)
{
    struct error cause;
    return !sql_has_failed(side->sql) || sql_end(side->sql, &cause) ||
           error_set(copy->error, cause.kind, "Cannot %s %s: %s",
                     side == &copy->source ? "read" : "write to", side->name.data, cause.detail);
}

// Formats one, and keeps it for as long as a connection may remember its address.
#define STATEMENT(copy, ...)                                                 \
    ((copy)->scratch.size = 0, buffer_printf(&(copy)->scratch, __VA_ARGS__), \
     arena_copy_text(&(copy)->statements, buffer_text(&(copy)->scratch)))

static int64_t count_rows(struct copy *copy, struct sql *sql, const struct copy_table *table)
{
    sql_query(sql, STATEMENT(copy, "SELECT count(*) FROM %s", table->name), NULL, 0);
    return sql_next_row(sql) ? row_int(sql) : 0;
}

static bool check_is_empty(struct copy *copy, struct sql *sql)
{
    for (const struct copy_table *table = copy_tables; table->name; table++) {
        sql_query(sql,
                  STATEMENT(copy, "SELECT 1 FROM %s WHERE NOT (%s) LIMIT 1", table->name,
                            table->built_in ? table->built_in : "0 = 1"),
                  NULL, 0);
        if (sql_next_row(sql))
            return error_set(copy->error, ERROR_CONFLICT,
                             "%s has %s already, and a copy replaces nothing. Give a new file or "
                             "an empty database.",
                             copy->target.name.data, table->name);
    }
    return true;
}

static bool goes_on(struct copy *copy)
{
    return !copy->watch.go_on || copy->watch.go_on(copy->watch.context, copy->done, copy->total) ||
           error_set(copy->error, ERROR_STORE_FAILED, "The copy was interrupted.");
}

static bool tally_row(void *context, const struct copy_row *row)
{
    struct copy *copy = context;
    copy->scratch.size = 0;
    copy_row_encode(row, &copy->scratch);
    crypto_generichash_update(&copy->tally.hash, (const unsigned char *)copy->scratch.data,
                              copy->scratch.size);
    copy->done++;
    // A damaged index could give the same pages for ever.
    return ++copy->tally.rows <= copy->expected && goes_on(copy);
}

static bool refuse_row(struct copy *copy, const struct copy_row *row, const char *cause)
{
    struct buffer name = {0};
    error_format(copy->error, ERROR_DAMAGED, "Cannot copy the row of %s: %s",
                 copy_row_name(row, &name), cause);
    buffer_free(&name);
    return false;
}

static bool write_row(void *context, const struct copy_row *row)
{
    static const char *const types[] = {[SQL_INT] = "a whole number",
                                        [SQL_TEXT] = "text in UTF-8, with no NUL",
                                        [SQL_BLOB] = "a blob"};
    struct copy *copy = context;
    if (row->faulty) {
        copy->scratch.size = 0;
        buffer_printf(&copy->scratch, "its %s is not %s.", row->faulty->name,
                      types[row->faulty->type]);
        return refuse_row(copy, row, buffer_text(&copy->scratch));
    }
    sql_run(copy->target.sql, copy->insertion, row->values, (size_t)row->count);
    return !sql_has_failed(copy->target.sql) && tally_row(copy, row);
}

static struct tally read_table(struct copy *copy, struct side *side, const struct copy_table *table,
                               bool (*visit)(void *context, const struct copy_row *row))
{
    struct tally *tally = &copy->tally;
    tally->rows = 0;
    crypto_generichash_init(&tally->hash, NULL, 0, sizeof tally->digest);
    copy_table_read(side->sql, &copy->statements, table, visit, copy);
    crypto_generichash_final(&tally->hash, tally->digest, sizeof tally->digest);
    return *tally;
}

struct culprit {
    struct copy *copy;
    int64_t rows_before;
    struct error cause;
};

static bool blame_row(void *context, const struct copy_row *row)
{
    struct culprit *culprit = context;
    return culprit->rows_before-- > 0 || refuse_row(culprit->copy, row, culprit->cause.detail);
}

// Rows are sent without waiting, so the one that was refused is found by how many were taken.
static bool check_rows_taken(struct copy *copy, const struct copy_table *table, int64_t changes)
{
    struct sql *target = copy->target.sql;
    struct culprit culprit = {copy, .rows_before = sql_change_count(target) - changes};
    if (!sql_has_failed(target) || sql_end(target, &culprit.cause))
        return true;
    error_format(copy->error, culprit.cause.kind, "Cannot write to %s: %s", copy->target.name.data,
                 culprit.cause.detail);
    if (culprit.cause.kind == ERROR_DAMAGED)
        copy_table_read(copy->source.sql, &copy->statements, table, blame_row, &culprit);
    return false;
}

static bool has_no_error(const struct copy *copy)
{
    return copy->error->kind == ERROR_NONE;
}

static bool copy_table(struct copy *copy, const struct copy_table *table, int64_t rows)
{
    struct sql *target = copy->target.sql;
    if (table->built_in) {
        sql_query(target, STATEMENT(copy, "DELETE FROM %s WHERE %s", table->name, table->built_in),
                  NULL, 0);
        sql_changes(target);
    }
    int64_t changes = sql_change_count(target);
    copy->insertion = copy_table_insertion(&copy->statements, table);
    copy->expected = rows;
    struct tally sent = read_table(copy, &copy->source, table, write_row);
    if (!has_no_error(copy) || !check_side(copy, &copy->source))
        return false;
    int64_t arrived = count_rows(copy, target, table);
    if (!check_rows_taken(copy, table, changes))
        return false;
    if (sent.rows != rows)
        return error_set(copy->error, ERROR_DAMAGED,
                         "The table %s of %s is damaged. turnkeep verify says where.", table->name,
                         copy->source.name.data);
    if (arrived != rows)
        return error_set(copy->error, ERROR_DAMAGED,
                         "Of the %" PRId64 " rows of %s, %" PRId64 " arrived.", rows, table->name,
                         arrived);
    struct tally found = read_table(copy, &copy->target, table, tally_row);
    return has_no_error(copy) && check_side(copy, &copy->target) &&
           (memcmp(sent.digest, found.digest, sizeof sent.digest) == 0 ||
            error_set(copy->error, ERROR_DAMAGED, "The rows of %s arrived changed.", table->name));
}

static bool copy_all_tables(struct copy *copy)
{
    size_t count = 0;
    while (copy_tables[count].name)
        count++;
    int64_t *rows = arena_alloc(&copy->statements, count * sizeof *rows);
    int64_t total = 0;
    for (size_t i = 0; i < count && goes_on(copy); i++)
        total += rows[i] = count_rows(copy, copy->source.sql, &copy_tables[i]);
    copy->total = 2 * total;
    bool is_sound = has_no_error(copy) && check_side(copy, &copy->source);
    for (size_t i = 0; i < count && is_sound; i++)
        is_sound = copy_table(copy, &copy_tables[i], rows[i]);
    return is_sound && goes_on(copy);
}

static bool fill_target(struct copy *copy, struct copy_outcome *outcome)
{
    struct sql *source = copy->source.sql;
    struct sql *target = copy->target.sql;
    sql_begin(source, SQL_READING);
    sql_begin(target, SQL_WRITING);
    outcome->source_has_server = sql_has_server(source);
    if (!check_is_empty(copy, target) || !check_side(copy, &copy->target) || !copy_all_tables(copy))
        return error_set(copy->error, copy->error->kind, "%s Nothing was copied.",
                         copy->error->detail);
    outcome->source_has_server |= sql_has_server(source);
    outcome->rows = copy->total / 2;
    struct error cause;
    return sql_end(target, &cause) ||
           error_set(copy->error, cause.kind,
                     "Cannot commit to %s: %s It now has all or nothing, so run this again.",
                     copy->target.name.data, cause.detail);
}

// Opening it to write would migrate it, so one that is to be refused must be refused before.
static bool check_looks_empty(struct copy *copy, const char *location)
{
    struct error ignored;
    struct sql *sql = sql_open(location, SQL_INSPECTOR, &ignored);
    if (!sql)
        return true;
    sql_begin(sql, SQL_READING);
    bool is_empty = check_is_empty(copy, sql);
    sql_close(sql);
    return is_empty;
}

static bool copy_to(struct copy *copy, const char *location, struct copy_outcome *outcome)
{
    struct stat status;
    bool is_new_file = store_is_file(location) && lstat(location, &status) != 0 && errno == ENOENT;
    if (!check_looks_empty(copy, location))
        return false;
    copy->target.sql = sql_open(location, SQL_BULK_WRITER, copy->error);
    bool done = copy->target.sql && fill_target(copy, outcome);
    // This rolls back what was not committed.
    if (copy->target.sql)
        sql_close(copy->target.sql);
    // An empty database could be taken for a backup. After a conflict, the file is another's.
    if (!done && is_new_file && copy->error->kind != ERROR_CONFLICT)
        unlink(location);
    return done;
}

bool store_copy(const char *from, const char *to, struct copy_watch watch,
                struct copy_outcome *outcome, struct error *error)
{
    struct copy copy = {.watch = watch, .error = error};
    *error = (struct error){0};
    store_describe(from, &copy.source.name);
    store_describe(to, &copy.target.name);
    copy.source.sql = sql_open(from, SQL_INSPECTOR, error);
    bool done = copy.source.sql && copy_to(&copy, to, outcome);
    if (copy.source.sql)
        sql_close(copy.source.sql);
    arena_free(&copy.statements);
    buffer_free(&copy.scratch);
    buffer_free(&copy.source.name);
    buffer_free(&copy.target.name);
    return done;
}
