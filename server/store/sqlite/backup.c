// Copying an SQLite file that is in use.
#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "server/runtime/log.h"
#include "server/runtime/text.h"
#include "server/store/location.h"
#include "server/store/sqlite/connection.h"

enum {
    PAGES_A_STEP = 2048,
    STEPS_BETWEEN_LOOKS = 100000 // of SQLite's machine, while it checks the copy
};

struct copy {
    sqlite3 *source;
    const char *target;
    struct copy_watch watch;
    int file;
    sqlite3 *db;
    int pages;
};

static bool refuse(const struct copy *copy, const char *cause, struct error *error)
{
    return error_set(error, ERROR_STORE_FAILED, "Cannot back up to %s: %s.", copy->target, cause);
}

static bool goes_on(const struct copy *copy, int done)
{
    return !copy->watch.go_on || copy->watch.go_on(copy->watch.context, done, copy->pages);
}

static bool copy_pages(struct copy *copy, struct error *error)
{
    sqlite3_backup *backup = sqlite3_backup_init(copy->db, "main", copy->source, "main");
    if (!backup)
        return refuse(copy, sqlite3_errmsg(copy->db), error);
    int status = SQLITE_OK;
    while (status == SQLITE_OK) {
        status = sqlite3_backup_step(backup, PAGES_A_STEP);
        copy->pages = sqlite3_backup_pagecount(backup);
        // A little at a time, or the server's commits would wait behind one long flush. An error is
        // reported only once, so each counts.
        if (fsync(copy->file) != 0)
            status = SQLITE_IOERR;
        else if (!goes_on(copy, copy->pages - sqlite3_backup_remaining(backup)))
            status = SQLITE_INTERRUPT;
    }
    sqlite3_backup_finish(backup);
    return status == SQLITE_DONE || refuse(copy, sqlite3_errstr(status), error);
}

// An open transaction holds one moment still. Without it, each commit would start the copy again.
static bool copy_one_moment(struct copy *copy, struct error *error)
{
    bool copied = sqlite3_exec(copy->source, "BEGIN; SELECT count(*) FROM sqlite_master", NULL,
                               NULL, NULL) == SQLITE_OK
                      ? copy_pages(copy, error)
                      : refuse(copy, sqlite3_errmsg(copy->source), error);
    sqlite3_exec(copy->source, "ROLLBACK", NULL, NULL, NULL);
    return copied;
}

static int is_stopped(void *context)
{
    const struct copy *copy = context;
    return !goes_on(copy, copy->pages);
}

static int stop_unless_ok(void *context, int count, char **values, char **names)
{
    (void)context, (void)count, (void)names;
    return !values[0] || !text_equal(values[0], "ok");
}

// Pages are copied blindly, and a damaged backup must not push out the good ones.
static bool check_copy(struct copy *copy, struct error *error)
{
    sqlite3_progress_handler(copy->db, STEPS_BETWEEN_LOOKS, is_stopped, copy);
    int status = sqlite3_exec(copy->db, "PRAGMA quick_check(1)", stop_unless_ok, NULL, NULL);
    if (status == SQLITE_ABORT || status == SQLITE_CORRUPT)
        return refuse(copy, "the database is damaged; turnkeep verify says where", error);
    // Out of WAL mode it is one file, which can be read where nothing can be written.
    if (status == SQLITE_OK)
        status = sqlite3_exec(copy->db, "PRAGMA journal_mode = WAL; PRAGMA journal_mode = DELETE",
                              NULL, NULL, NULL);
    return status == SQLITE_OK || refuse(copy, sqlite3_errstr(status), error);
}

static bool write_copy(struct copy *copy, const char *path, struct error *error)
{
    copy->db = sqlite_open_file(path, error);
    bool written = copy->db &&
                   (sqlite3_exec(copy->db, "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF",
                                 NULL, NULL, NULL) == SQLITE_OK ||
                    refuse(copy, sqlite3_errmsg(copy->db), error)) &&
                   copy_one_moment(copy, error) && check_copy(copy, error);
    sqlite3_close(copy->db);
    return written && (fsync(copy->file) == 0 || refuse(copy, strerror(errno), error));
}

static void sync_folder_of(const char *path)
{
    char *name = memory_copy_text(path);
    int folder = open(dirname(name), O_RDONLY | O_CLOEXEC);
    free(name);
    // Some file systems cannot, and then there is nothing more to do.
    if (folder >= 0) {
        fsync(folder);
        close(folder);
    }
}

bool sqlite_back_up(sqlite3 *source, const char *target, struct copy_watch watch,
                    struct error *error)
{
    struct copy copy = {.source = source, .target = target, .watch = watch};
    struct buffer path = {0};
    buffer_printf(&path, "%s.XXXXXX" UNFINISHED_BACKUP, target);
    copy.file = mkostemps(buffer_text(&path), sizeof UNFINISHED_BACKUP - 1, O_CLOEXEC);
    bool done = (copy.file >= 0 || refuse(&copy, strerror(errno), error)) &&
                write_copy(&copy, path.data, error) &&
                (rename(path.data, target) == 0 || refuse(&copy, strerror(errno), error));
    if (done)
        sync_folder_of(target);
    else if (copy.file >= 0)
        unlink(path.data);
    if (copy.file >= 0)
        close(copy.file);
    buffer_free(&path);
    return done;
}

bool store_back_up(const char *location, const char *target, struct copy_watch watch,
                   struct error *error)
{
    struct stat status;
    if (!store_is_file(location) || !store_is_file(target))
        return error_set(error, ERROR_STORE_FAILED, BACKUPS_ARE_OF_FILES);
    // An empty file is as mktemp leaves it.
    if (lstat(target, &status) == 0 && !(S_ISREG(status.st_mode) && status.st_size == 0))
        return error_set(error, ERROR_STORE_FAILED, "%s exists, and a backup replaces nothing.",
                         target);
    if (sqlite_has_log(target))
        return error_set(error, ERROR_STORE_FAILED,
                         "%s-wal exists, and would damage a backup of that name.", target);
    int schema = 0;
    sqlite3 *source = sqlite_open_to_read(location, &schema, error);
    bool done = source && sqlite_back_up(source, target, watch, error);
    sqlite3_close(source);
    return done;
}

// One from an earlier try is replaced: the database may have been played on since.
bool sqlite_back_up_before_migration(sqlite3 *db, const char *path, int schema, struct error *error)
{
    struct buffer target = {0};
    buffer_printf(&target, "%s.schema-%d.backup", path, schema);
    bool done = sqlite_back_up(db, buffer_text(&target), (struct copy_watch){0}, error) ||
                error_set(error, error->kind, "%s So %s was not upgraded.", error->detail, path);
    if (done)
        log_line("Upgrading the database. It is kept as it was in %s.", target.data);
    buffer_free(&target);
    return done;
}
