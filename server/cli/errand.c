#include "server/cli/errand.h"

#include <unistd.h>

#include "server/cli/setting_flags.h"
#include "server/runtime/log.h"

static void on_done(void *context, const struct error *error)
{
    if (error)
        ((struct errand *)context)->error = *error;
}

struct then errand_then(struct errand *errand, const char *act)
{
    errand->note = (struct audit_note){.at = runtime_now(&errand->runtime), .act = act};
    return (struct then){.run = on_done,
                         .context = errand,
                         .arena = &errand->arena,
                         .audit = act ? &errand->note : NULL};
}

bool errand_wait(struct errand *errand)
{
    runtime_wait(&errand->runtime);
    return errand->error.kind == ERROR_NONE;
}

bool errand_open_store(struct errand *errand)
{
    struct error error;
    errand->store = store_open_for_command(&errand->runtime, errand->settings.store_db, &error);
    if (!errand->store)
        errand->error = error;
    return errand->store != NULL;
}

// PostgreSQL's are made by their host, and opening one that is missing says so.
bool errand_has_database(const struct errand *errand)
{
    const char *location = errand->settings.store_db;
    return !store_is_file(location) || access(location, F_OK) == 0;
}

bool errand_check_database(struct errand *errand)
{
    return errand_has_database(errand) ||
           error_set(&errand->error, ERROR_NOT_FOUND,
                     "There is no database %s. Name the server's with --db or --config.",
                     errand->settings.store_db);
}

int errand_run(const struct arguments *arguments, bool (*work)(struct errand *errand))
{
    struct errand errand = {.arguments = arguments};
    int code = EXIT_WRONG_CALL;
    if (setting_flags_read(arguments, &errand.settings)) {
        runtime_init(&errand.runtime, errand.settings.testing_fake_clock);
        bool is_done = work(&errand);
        code = is_done ? command_finish_output("result") : EXIT_FAILED;
        if (!is_done)
            log_line("%s", errand.error.detail);
        if (errand.store)
            store_close(errand.store);
        runtime_close(&errand.runtime);
    }
    arena_free(&errand.arena);
    settings_free(&errand.settings);
    return code;
}
