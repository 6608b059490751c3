#include "server/play/catalogue.h"

#include "common/base/memory.h"
#include "common/rulesets.h"
#include "server/runtime/dict.h"
#include "server/runtime/log.h"
#include "server/runtime/text.h"

struct added_game {
    struct dict_node node;
    struct script_version newest;
};

// A version that does not load. It is not tried again.
struct failure {
    struct list link;
    struct script_version script;
    struct error error;
};

struct waiter {
    struct task task;
    struct steps *steps;
};

struct catalogue {
    struct runtime *runtime;
    struct store *store;
    struct pool *pool;
    struct dict games;
    struct list failures;

    // One load runs at a time, so many tables of one version cause only one.
    bool is_loading;
    struct list waiting_to_load;

    bool is_behind;
    bool is_refreshing;
    struct list waiting_for_refresh;
    struct steps steps;
    struct arena arena;
    struct error error;
};

struct loading {
    struct offload work;
    const struct script_version *script;
    struct arena arena; // for the files, which the ruleset copies
    struct script_files stored;
    struct ruleset *ruleset;
};

struct refresh {
    struct script_list list;
    int index;
};

static void on_woken(struct task *task)
{
    steps_resume(CONTAINER_OF(task, struct waiter, task)->steps, NULL);
}

static void join_line(struct steps *steps, struct list *line)
{
    struct waiter *waiter = arena_alloc(steps->arena, sizeof *waiter);
    *waiter = (struct waiter){{.done = on_woken}, steps_expect(steps)};
    list_append(line, &waiter->task.waiting);
}

static bool wake_first(struct catalogue *catalogue, struct list *line)
{
    if (list_is_empty(line))
        return false;
    runtime_defer(catalogue->runtime, CONTAINER_OF(list_shift(line), struct task, waiting));
    return true;
}

struct ruleset *catalogue_load(const struct script_version *script, struct asset_set files,
                               struct error *error)
{
    struct error cause;
    struct ruleset *ruleset = script_load(
        &(struct script_source){script->ruleset, script->version, .files = files}, &cause);
    if (ruleset && text_equal(script_digest(ruleset), script->digest))
        return ruleset;
    error_format(error, ERROR_DAMAGED, "Version %d of the game %s does not load: %s",
                 script->version, script->ruleset,
                 ruleset ? "Its stored files have been changed." : cause.detail);
    if (ruleset)
        script_free(ruleset);
    return NULL;
}

static bool load(struct offload *work)
{
    struct loading *loading = CONTAINER_OF(work, struct loading, work);
    loading->ruleset = catalogue_load(loading->script, loading->stored.files, work->steps->error);
    return true;
}

static bool check_has_not_failed(struct catalogue *catalogue, const struct script_version *script,
                                 struct error *error)
{
    LIST_EACH (link, &catalogue->failures) {
        const struct failure *failure = CONTAINER_OF(link, struct failure, link);
        if (text_equal(failure->script.ruleset, script->ruleset) &&
            failure->script.version == script->version &&
            text_equal(failure->script.digest, script->digest)) {
            *error = failure->error;
            return false;
        }
    }
    return true;
}

static bool note_failure(struct catalogue *catalogue, const struct script_version *script,
                         const struct error *error)
{
    struct failure *failure = memory_resize(NULL, sizeof *failure);
    *failure = (struct failure){.script = *script, .error = *error};
    list_append(&catalogue->failures, &failure->link);
    log_line("%s", error->detail);
    return false;
}

static void read_files(struct steps *steps, struct store *store, struct loading *loading)
{
    struct then then = then_resume(steps);
    then.arena = &loading->arena;
    loading->stored.digest = loading->script->digest;
    store_read_script_files(store, &loading->stored, then);
}

static bool read_and_load(struct steps *steps, struct catalogue *catalogue, struct loading *loading)
{
    const struct script_version *script = loading->script;
    STEPS (steps) {
        if (rulesets_find_version(script->ruleset, script->version))
            return true;
        if (!check_has_not_failed(catalogue, script, steps->error))
            return false;
        read_files(steps, catalogue->store, loading);
        WAIT();
        loading->work.run = load;
        offload_start(steps, catalogue->pool, &loading->work); // its queue is never full
        WAIT();
        if (!loading->ruleset)
            return note_failure(catalogue, script, steps->error);
        rulesets_add(loading->ruleset);
        return true;
    }
}

static void claim(const char *id)
{
    if (rulesets_is_claimed(id))
        return;
    if (rulesets_find(id))
        log_line("This release comes with a game %s. The one that was added here keeps that id.",
                 id);
    rulesets_claim(id);
}

static bool shelve(struct steps *steps, struct catalogue *catalogue,
                   const struct script_version *script)
{
    struct loading *loading = STEPS_STATE(steps, struct loading);
    STEPS (steps) {
        claim(script->ruleset);
        if (catalogue->is_loading)
            join_line(steps, &catalogue->waiting_to_load);
        catalogue->is_loading = true;
        WAIT();
        loading->script = script;
        TRY(read_and_load(steps, catalogue, loading));
        arena_free(&loading->arena);
        catalogue->is_loading = wake_first(catalogue, &catalogue->waiting_to_load);
        return !steps->has_failed;
    }
}

bool catalogue_find(struct steps *steps, struct catalogue *catalogue, struct rules_search *search)
{
    struct script_query *query = STEPS_STATE(steps, struct script_query);
    STEPS (steps) {
        search->ruleset = search->digest ? rulesets_find_digest(search->id, search->digest)
                                         : rulesets_find_version(search->id, search->version);
        if (search->ruleset || !script_check_id(search->id, NULL) ||
            (search->digest && search->digest[strspn(search->digest, "0123456789abcdef")]))
            return true;
        *query = (struct script_query){search->id, search->version, .digest = search->digest};
        AWAIT_STORE(store_find_script, catalogue->store, query);
        if (!query->found)
            return true;
        AWAIT(shelve(steps, catalogue, &query->script));
        search->ruleset = rulesets_find_version(search->id, query->script.version);
        return true;
    }
}

static struct added_game *find_game(struct catalogue *catalogue, const char *id)
{
    struct dict_node *node = dict_find(&catalogue->games, id);
    return node ? CONTAINER_OF(node, struct added_game, node) : NULL;
}

static void note_newest(struct catalogue *catalogue, const struct script_version *newest)
{
    struct added_game *game = find_game(catalogue, newest->ruleset);
    if (game) {
        game->newest = *newest;
        return;
    }
    game = memory_zeroed(sizeof *game);
    game->newest = *newest;
    dict_insert(&catalogue->games, &game->node, game->newest.ruleset);
}

static bool is_listed(const struct script_list *list, const struct script_version *script)
{
    for (const struct script_version *it = list->versions; it < list->versions + list->count;
         it++) {
        if (it->version == script->version && text_equal(it->ruleset, script->ruleset) &&
            text_equal(it->digest, script->digest))
            return true;
    }
    return false;
}

// A database that has been restored gives its version numbers again, to other files.
static void drop_lost_games(struct catalogue *catalogue, const struct script_list *list)
{
    LIST_EACH (link, &catalogue->games.order) {
        struct added_game *game = CONTAINER_OF(link, struct added_game, node.order);
        if (is_listed(list, &game->newest))
            continue;
        rulesets_claim(game->newest.ruleset);
        dict_remove(&catalogue->games, &game->node);
        free(game);
    }
}

static bool read_list(struct steps *steps)
{
    struct catalogue *catalogue = CONTAINER_OF(steps, struct catalogue, steps);
    struct refresh *refresh = STEPS_STATE(steps, struct refresh);
    STEPS (steps) {
        AWAIT_STORE(store_list_scripts, catalogue->store, &refresh->list);
        drop_lost_games(catalogue, &refresh->list);
        for (; refresh->index < refresh->list.count; refresh->index++) {
            if (!script_list_is_newest(&refresh->list, refresh->index))
                continue;
            TRY(shelve(steps, catalogue, &refresh->list.versions[refresh->index]));
            if (steps->has_failed && steps->error->kind != ERROR_DAMAGED)
                return false;
            steps->has_failed = false;
            note_newest(catalogue, &refresh->list.versions[refresh->index]);
        }
        return true;
    }
}

// After a failure it stays behind, and the next to catch up tries again.
static void end_refresh(struct steps *steps, bool succeeded)
{
    struct catalogue *catalogue = CONTAINER_OF(steps, struct catalogue, steps);
    arena_free(&catalogue->arena);
    catalogue->is_refreshing = false;
    if (succeeded && catalogue->is_behind) {
        catalogue_refresh(catalogue);
        return;
    }
    catalogue->is_behind = !succeeded;
    while (wake_first(catalogue, &catalogue->waiting_for_refresh))
        continue;
}

void catalogue_refresh(struct catalogue *catalogue)
{
    catalogue->is_behind = catalogue->is_refreshing;
    if (catalogue->is_refreshing)
        return;
    catalogue->is_refreshing = true;
    catalogue->steps = (struct steps){.run = read_list,
                                      .end = end_refresh,
                                      .error = &catalogue->error,
                                      .arena = &catalogue->arena};
    steps_run(&catalogue->steps);
}

void catalogue_catch_up(struct steps *steps, struct catalogue *catalogue)
{
    if (catalogue->is_behind && !catalogue->is_refreshing)
        catalogue_refresh(catalogue);
    if (catalogue->is_refreshing)
        join_line(steps, &catalogue->waiting_for_refresh);
}

const struct ruleset *catalogue_offered(struct catalogue *catalogue, const char *id)
{
    if (!rulesets_is_claimed(id))
        return rulesets_find(id);
    const struct added_game *game = find_game(catalogue, id);
    return game && !game->newest.is_withdrawn ? rulesets_find_version(id, game->newest.version)
                                              : NULL;
}

const struct ruleset *catalogue_require_offered(struct catalogue *catalogue, const char *id,
                                                struct error *error)
{
    const struct ruleset *ruleset = catalogue_offered(catalogue, id);
    if (!ruleset && rulesets_find(id))
        error_format_refusal(error, "unknownRuleset", "This server no longer offers %s.",
                             rulesets_find(id)->name);
    else if (!ruleset)
        error_format_refusal(error, "unknownRuleset",
                             "There is no ruleset \"%.60s\". GET /api/v1/rulesets lists them.", id);
    return ruleset;
}

void catalogue_offer(struct catalogue *catalogue, const struct ruleset *ruleset)
{
    struct script_version newest = {.version = ruleset->version};
    TEXT_COPY(newest.ruleset, ruleset->id);
    rulesets_add(ruleset);
    note_newest(catalogue, &newest);
}

struct catalogue *catalogue_start(struct runtime *runtime, struct store *store, struct error *error)
{
    struct catalogue *catalogue = memory_zeroed(sizeof *catalogue);
    catalogue->runtime = runtime;
    catalogue->store = store;
    catalogue->pool =
        pool_start(runtime, (struct pool_config){.threads = 1, .queue_max = 2, .run = offload_run});
    dict_init(&catalogue->games);
    list_init(&catalogue->failures);
    list_init(&catalogue->waiting_to_load);
    list_init(&catalogue->waiting_for_refresh);
    catalogue_refresh(catalogue);
    runtime_wait(runtime);
    if (!catalogue->is_behind)
        return catalogue;
    *error = catalogue->error;
    catalogue_close(catalogue);
    return NULL;
}

void catalogue_close(struct catalogue *catalogue)
{
    pool_close(catalogue->pool);
    for (struct dict_node *node; (node = dict_shift(&catalogue->games));)
        free(CONTAINER_OF(node, struct added_game, node));
    dict_free(&catalogue->games);
    LIST_EACH (link, &catalogue->failures)
        free(CONTAINER_OF(link, struct failure, link));
    free(catalogue);
}
