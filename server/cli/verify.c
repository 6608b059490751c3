// turnkeep verify: checks the database, and plays every game again from its seed.
#include <inttypes.h>
#include <stdio.h>

#include "common/base/memory.h"
#include "common/rulesets.h"
#include "server/cli/progress_bar.h"
#include "server/cli/setting_flags.h"
#include "server/play/catalogue.h"
#include "server/play/verifier.h"
#include "server/runtime/log.h"
#include "server/runtime/text.h"
#include "server/store/whole/inspection.h"

struct verification {
    struct runtime runtime;
    struct store *store;
    struct dict setups;
    struct progress_bar bar;
    struct arena arena; // for one game
    struct error error; // of the last read
    int64_t games;
    int64_t versions;
    int64_t faults;
};

static void keep_error(void *context, const struct error *error)
{
    *(struct error *)context = error ? *error : (struct error){0};
    // The store has logged why, and its own sentence is meant for players.
    if (error && error->kind == ERROR_STORE_FAILED)
        error_format(context, ERROR_DAMAGED, "It cannot be read.");
}

static struct then then_wait(struct verification *check)
{
    return (struct then){.run = keep_error, .context = &check->error, .arena = &check->arena};
}

static bool wait_for_store(struct verification *check)
{
    runtime_wait(&check->runtime);
    return check->error.kind == ERROR_NONE;
}

#define READ(check, operation, request) \
    (operation((check)->store, request, then_wait(check)), wait_for_store(check))

static void report_database(struct verification *check, const char *fault)
{
    progress_bar_clear(&check->bar);
    printf("Database: %s\n", fault);
    check->faults++;
}

static void check_database(struct verification *check)
{
    struct integrity integrity = {0};
    check->bar = progress_bar_start("Checking the database");
    progress_bar_show(&check->bar, 0, 0);
    bool was_read = READ(check, store_check_integrity, &integrity);
    for (int i = 0; i < integrity.count; i++)
        report_database(check, integrity.faults[i]);
    if (!was_read)
        report_database(check, check->error.detail);
    progress_bar_clear(&check->bar);
}

static struct ruleset *load_script(struct verification *check, const struct script_version *script)
{
    struct script_files stored = {.digest = script->digest};
    return READ(check, store_read_script_files, &stored)
               ? catalogue_load(script, stored.files, &check->error)
               : NULL;
}

// Only one is in memory at a time. Those that games need are loaded again.
static void check_scripts(struct verification *check)
{
    struct script_list list = {0};
    if (!READ(check, store_list_scripts, &list)) {
        report_database(check, "The list of added games cannot be read.");
        return;
    }
    struct arena list_arena = check->arena;
    check->arena = (struct arena){0};
    for (int i = 0; i < list.count; i++) {
        rulesets_claim(list.versions[i].ruleset);
        struct ruleset *ruleset = load_script(check, &list.versions[i]);
        if (ruleset)
            script_free(ruleset);
        else
            report_database(check, check->error.detail);
        arena_free(&check->arena);
    }
    arena_free(&list_arena);
}

static const struct ruleset *find_rules(struct verification *check, const struct table *table)
{
    const struct ruleset *ruleset = rulesets_find_version(table->ruleset, table->rules_version);
    struct script_query query = {table->ruleset, .version = table->rules_version};
    if (ruleset || !READ(check, store_find_script, &query))
        return ruleset;
    if (!query.found) {
        error_format(&check->error, ERROR_DAMAGED, "This build lacks version %d of its rules.",
                     table->rules_version);
        return NULL;
    }
    // It may have been added since the list was read.
    if (!rulesets_is_claimed(table->ruleset))
        rulesets_claim(table->ruleset);
    ruleset = load_script(check, &query.script);
    if (ruleset)
        rulesets_add(ruleset);
    return ruleset;
}

static struct setup *load_setup(struct verification *check, const struct table *table)
{
    const struct ruleset *ruleset = find_rules(check, table);
    if (!ruleset)
        return NULL;
    struct stored_setup stored = {.id = table->setup_id};
    struct setup *setup = setups_find(&check->setups, stored.id);
    if (setup || !READ(check, store_load_setup, &stored))
        return setup;
    char digest[DIGEST_SIZE];
    setups_digest(digest, ruleset, &stored);
    if (text_equal(digest, stored.id))
        return setups_load(&check->setups, ruleset, &stored, &check->error);
    error_format(&check->error, ERROR_DAMAGED, "Its setup is missing, or has been changed.");
    return NULL;
}

// History is only added to, so the entries up to the version that was read still fit that game.
static bool replay(struct verification *check, const char *id, struct game *game,
                   struct verdict *verdict)
{
    struct game_load load = {.id = id};
    if (!READ(check, store_load_game, &load))
        return false;
    game_read_row(game, &load.row);
    if (setup_was_dropped(&game->table))
        return true;
    game->setup = load_setup(check, &game->table);
    struct entries_query log = {
        .game_id = id, .first = 1, .last = game->version, .for_replay = true};
    if (!game->setup || !READ(check, store_read_entries, &log))
        return false;
    if (game->progress.started && !game_decode_state(game, load.state, &check->error))
        game->damaged = true;
    check->versions += log.count;
    bool is_sound = verify_game(game, log.entries, log.count, verdict);
    check->error = verdict->cause;
    return is_sound;
}

static void check_game(struct verification *check, const char *id, int64_t version, int64_t entries)
{
    struct game *game = game_copy(NULL);
    struct verdict verdict = {0};
    bool is_sound = version == entries
                        ? replay(check, id, game, &verdict)
                        : error_set(&check->error, ERROR_DAMAGED,
                                    "It is at version %" PRId64 ", but its log has %" PRId64 ".",
                                    version, entries);
    if (!is_sound || verdict.mended_at) {
        // Damage that an admin has dealt with must not fail every later check.
        bool was_aborted = game->progress.status == GAME_ABORTED;
        progress_bar_clear(&check->bar);
        printf("Game %s: %s", id, check->error.detail);
        if (is_sound)
            printf(" The rewind at version %d mended it.", verdict.mended_at);
        puts(!is_sound && was_aborted ? " It has been aborted." : "");
        check->faults += !is_sound && !was_aborted;
    }
    check->games++;
    game_release(game);
    arena_free(&check->arena);
}

static void check_games(struct verification *check)
{
    struct totals totals = {0};
    int64_t total = 0;
    if (READ(check, store_count_totals, &totals)) {
        for (size_t i = 0; i < COUNT_OF(totals.games); i++)
            total += totals.games[i];
    }
    check->bar = progress_bar_start("Replaying the games");
    struct game_ids page = {0};
    do {
        if (!READ(check, store_list_game_ids, &page)) {
            report_database(check, "The list of games cannot be read to its end.");
            break;
        }
        for (int i = 0; i < page.count; i++) {
            check_game(check, page.games[i].id, page.games[i].version, page.games[i].entry_count);
            progress_bar_show(&check->bar, check->games, total);
        }
    } while (page.count == GAME_IDS_MAX);
    progress_bar_clear(&check->bar);
}

static const char *plural(int64_t count)
{
    return count == 1 ? "" : "s";
}

static bool verify(const char *location)
{
    struct verification check = {0};
    runtime_init(&check.runtime, 0);
    check.store = store_open_to_read(&check.runtime, location, &check.error);
    if (check.store) {
        dict_init(&check.setups);
        check_database(&check);
        check_scripts(&check);
        check_games(&check);
        printf("Checked %" PRId64 " game%s and %" PRId64 " version%s: %" PRId64 " fault%s.\n",
               check.games, plural(check.games), check.versions, plural(check.versions),
               check.faults, plural(check.faults));
        setups_trim(&check.setups, 0);
        dict_free(&check.setups);
        store_close(check.store);
    } else {
        log_line("%s", check.error.detail);
    }
    arena_free(&check.arena);
    runtime_close(&check.runtime);
    return check.store && check.faults == 0;
}

static int run(const struct arguments *arguments)
{
    struct settings settings;
    int code = EXIT_WRONG_CALL;
    if (setting_flags_read(arguments, &settings))
        code = verify(settings.store_db) ? EXIT_DONE : EXIT_FAILED;
    settings_free(&settings);
    return code;
}

const struct command verify_command = {
    .name = "verify",
    .summary = "Check the database and replay every game, even while the server runs.",
    .flags = {DATABASE_FLAGS},
    .run = run,
};
