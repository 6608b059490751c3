// The folder is the only record: a backup's name has its time, so the schedule outlasts a restart.
#include "server/store/whole/backups.h"

#include <dirent.h>
#include <errno.h>
#include <stdatomic.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "common/base/memory.h"
#include "server/runtime/log.h"
#include "server/runtime/pool.h"
#include "server/runtime/text.h"
#include "server/store/whole/inspection.h"

#define STAMP_FORMAT "%Y%m%dT%H%M%SZ"
#define RETRY_DELAY (10 * MINUTE)
#define WEEK (7 * DAY)
// The first Monday of 1970.
#define FIRST_WEEK (4 * DAY)

struct backups {
    struct runtime *runtime;
    const struct settings *settings;
    struct buffer stem; // "turnkeep-", after the database's own name
    struct pool *pool;  // NULL without a folder
    struct ticker ticker;
    int64_t due_at; // NEVER while one is being made
    atomic_bool cancelled;

    struct task task;
    int64_t begun_at;
    bool succeeded;
};

// Of one of our files, or 0. `*ending` gets what follows the ".db".
static int64_t time_in_name(const struct backups *backups, const char *name, const char **ending)
{
    struct tm parts = {0};
    if (strncmp(name, backups->stem.data, backups->stem.size) != 0)
        return 0;
    *ending = strptime(name + backups->stem.size, STAMP_FORMAT ".db", &parts);
    return *ending ? timegm(&parts) * SECOND : 0;
}

// Keeps the latest few, and the last of each of the latest weeks.
struct retention {
    int64_t kept;
    int64_t weeks;
    int64_t week;
};

static bool is_retained(const struct settings *settings, struct retention *retention, int64_t time)
{
    int64_t week = (time - FIRST_WEEK) / WEEK;
    bool ends_week = retention->weeks == 0 || week != retention->week;
    retention->week = week;
    retention->weeks += ends_week;
    return ++retention->kept <= settings->backups_keep ||
           (ends_week && retention->weeks <= settings->backups_keep_weeks);
}

static void remove_file(const struct backups *backups, const char *name)
{
    struct buffer path = {0};
    buffer_printf(&path, "%s/%s", backups->settings->backups_folder, name);
    if (unlink(buffer_text(&path)) != 0)
        log_line("Cannot remove the old backup %s: %s.", path.data, strerror(errno));
    buffer_free(&path);
}

// Removes what a crash has left, and with `prune` the backups that are no longer to be kept. Gives
// the latest one's time. Those from the future, after the clock was wrong, do not count.
static int64_t tidy_folder(const struct backups *backups, int64_t now, bool prune)
{
    struct dirent **files = NULL;
    int count = scandir(backups->settings->backups_folder, &files, NULL, alphasort);
    struct retention retention = {0};
    int64_t latest = 0;
    while (count-- > 0) {
        const char *name = files[count]->d_name;
        const char *ending = "";
        int64_t time = time_in_name(backups, name, &ending);
        if (time > 0 && strstr(ending, UNFINISHED_BACKUP)) {
            remove_file(backups, name);
        } else if (time > 0 && time <= now && !*ending) {
            latest = time_max(latest, time);
            if (prune && !is_retained(backups->settings, &retention, time))
                remove_file(backups, name);
        }
        free(files[count]);
    }
    free(files);
    return latest;
}

static bool is_wanted(void *context, int64_t done, int64_t total)
{
    (void)done, (void)total;
    return !atomic_load(&((struct backups *)context)->cancelled);
}

static void back_up(void *context, int thread, struct task *task)
{
    (void)thread, (void)task;
    struct backups *backups = context;
    time_t seconds = (time_t)(backups->begun_at / SECOND);
    struct tm parts;
    char stamp[32];
    strftime(stamp, sizeof stamp, STAMP_FORMAT, gmtime_r(&seconds, &parts));
    struct buffer path = {0};
    buffer_printf(&path, "%s/%s%s.db", backups->settings->backups_folder, backups->stem.data,
                  stamp);
    struct error error;
    backups->succeeded = store_back_up(backups->settings->store_db, buffer_text(&path),
                                       (struct copy_watch){is_wanted, backups}, &error);
    if (backups->succeeded) {
        log_line("Backed up the database to %s.", path.data);
        tidy_folder(backups, backups->begun_at, true);
    } else if (!atomic_load(&backups->cancelled)) {
        log_line("%s", error.detail);
    }
    buffer_free(&path);
}

static void schedule_after(struct backups *backups, int64_t latest)
{
    backups->runtime->metrics.backed_up_at = latest;
    backups->due_at = latest + backups->settings->backups_every_hours * HOUR;
}

static void on_backed_up(struct task *task)
{
    struct backups *backups = CONTAINER_OF(task, struct backups, task);
    if (backups->succeeded) {
        schedule_after(backups, backups->begun_at);
    } else {
        backups->runtime->metrics.backups_failed++;
        backups->due_at = runtime_now(backups->runtime) + RETRY_DELAY;
    }
}

// One that is due later than any could be was planned before the clock was set back.
static bool is_due(const struct backups *backups, int64_t now)
{
    int64_t longest_wait = backups->settings->backups_every_hours * HOUR + MINUTE;
    return backups->due_at != NEVER &&
           (backups->due_at <= now || backups->due_at > now + longest_wait);
}

static void tick(void *context)
{
    struct backups *backups = context;
    int64_t now = runtime_now(backups->runtime);
    if (backups->runtime->stopping) {
        atomic_store(&backups->cancelled, true);
    } else if (is_due(backups, now)) {
        backups->due_at = NEVER;
        backups->begun_at = now;
        pool_submit(backups->pool, &backups->task);
    }
}

static void name_after(struct buffer *stem, const char *database)
{
    const char *slash = strrchr(database, '/');
    const char *name = slash ? slash + 1 : database;
    const char *dot = strrchr(name, '.');
    buffer_printf(stem, "%.*s-", (int)(dot && dot > name ? (size_t)(dot - name) : strlen(name)),
                  name);
}

struct backups *backups_start(struct runtime *runtime, const struct settings *settings,
                              struct error *error)
{
    const char *folder = settings->backups_folder;
    if (*folder && store_is_postgres(settings->store_db)) {
        error_format(error, ERROR_INVALID_FIELD, "[backups] folder: " BACKUPS_ARE_OF_FILES);
        return NULL;
    }
    if (*folder && ((mkdir(folder, 0700) != 0 && errno != EEXIST) ||
                    access(folder, R_OK | W_OK | X_OK) != 0)) {
        error_format(error, ERROR_STORE_FAILED, "Cannot keep backups in %s: %s.", folder,
                     strerror(errno));
        return NULL;
    }
    struct backups *backups = memory_zeroed(sizeof *backups);
    if (!*folder)
        return backups;
    runtime->metrics.makes_backups = true;
    backups->runtime = runtime;
    backups->settings = settings;
    backups->task.done = on_backed_up;
    name_after(&backups->stem, settings->store_db);
    schedule_after(backups, tidy_folder(backups, runtime_now(runtime), false));
    backups->pool = pool_start(runtime, (struct pool_config){.threads = 1,
                                                             .queue_max = 1,
                                                             .low_priority = true,
                                                             .run = back_up,
                                                             .context = backups});
    ticker_start(runtime, &backups->ticker, tick, backups);
    return backups;
}

void backups_close(struct backups *backups)
{
    if (backups->pool) {
        ticker_stop(&backups->ticker);
        pool_close(backups->pool);
    }
    buffer_free(&backups->stem);
    free(backups);
}
