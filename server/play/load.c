// Making a game from its rows.
#include "common/rulesets.h"
#include "server/play/internal.h"
#include "server/runtime/log.h"

struct loading {
    struct play *play;
    struct game **game;
    struct then then;
    struct arena arena;
    struct game_load request;
    struct setup_load setup_load;
};

static void end_loading(struct loading *loading, const struct error *error)
{
    loading->then.run(loading->then.context, error);
    arena_free(&loading->arena);
    free(loading);
}

static bool check_whole(struct game *game, struct bytes state, struct error *error)
{
    if (game->damaged)
        return error_set(error, ERROR_DAMAGED, "Its progress or seats cannot be read.");
    if (!game->progress.started)
        return true;
    if (!game_decode_state(game, state, error))
        return false;
    struct referee referee = game_referee(game);
    bool agrees = game->progress.status != GAME_ACTIVE ||
                  game->progress.to_move == ASK(&referee, seats_to_move, game->state);
    return game_referee_end(game, &referee, error) &&
           (agrees || error_set(error, ERROR_DAMAGED, "Its state and its progress disagree."));
}

static bool has_later_rules(const struct table *table)
{
    const struct ruleset *newest = rulesets_find(table->ruleset);
    return !newest || table->rules_version > newest->version;
}

// `cause` says why there is no setup.
static void assemble(struct loading *loading, struct setup *setup, struct error cause)
{
    const struct game_load *request = &loading->request;
    struct game *game = game_copy(NULL);
    game_read_row(game, &request->row);
    game->setup = setup;
    buffer_append(&game->events, request->events.data, request->events.size);
    game->damaged = !setup || !check_whole(game, request->state, &cause);
    game->is_too_new =
        !setup && store_is_shared(loading->play->store) && has_later_rules(&game->table);
    if (game->damaged && !setup_was_dropped(&game->table))
        log_line("Game %s is damaged: %s", game->table.id, cause.detail);
    *loading->game = game;
    end_loading(loading, NULL);
}

static void on_setup_loaded(struct setup_load *load, struct setup *setup, const struct error *error)
{
    struct loading *loading = CONTAINER_OF(load, struct loading, setup_load);
    if (error && error->kind != ERROR_DAMAGED)
        end_loading(loading, error);
    else
        assemble(loading, setup, error ? *error : (struct error){0});
}

// Only bots play in it, and nobody has asked for it. It stays due, so a later sweep comes back.
static bool can_wait(struct setup_load *load)
{
    struct loading *loading = CONTAINER_OF(load, struct loading, setup_load);
    const struct slot *slot = slots_find(loading->play, loading->request.id);
    struct game game = {0};
    game_read_row(&game, &loading->request.row);
    return game.progress.status == GAME_ACTIVE && !(game_people(&game) & game.progress.playing) &&
           slot->queued == 0 && !slot->is_watched;
}

static void on_game_read(void *context, const struct error *error)
{
    struct loading *loading = context;
    if (error) {
        end_loading(loading, error);
        return;
    }
    const struct table *table = &loading->request.row.table;
    const struct ruleset *ruleset = rulesets_find_version(table->ruleset, table->rules_version);
    struct setup *cached = setup_cache_find(&loading->play->setups, table->setup_id);
    if (cached && cached->rules.ruleset == ruleset) {
        assemble(loading, cached, (struct error){0});
        return;
    }
    setup_release(cached);
    if (ruleset && !setup_was_dropped(table)) {
        loading->setup_load = (struct setup_load){
            .ruleset = ruleset, .table = table, .can_wait = can_wait, .done = on_setup_loaded};
        setup_cache_load(&loading->play->setups, &loading->setup_load);
        return;
    }
    struct error cause = {0};
    if (!ruleset)
        error_format(&cause, ERROR_DAMAGED, "This build lacks version %d of the rules of %s.",
                     table->rules_version, table->ruleset);
    assemble(loading, NULL, cause);
}

void load_game(struct play *play, const char *id, struct game **game, struct then then)
{
    struct loading *loading = memory_zeroed(sizeof *loading);
    loading->play = play;
    loading->game = game;
    loading->then = then;
    loading->request.id = id;
    store_load_game(
        play->store, &loading->request,
        (struct then){.run = on_game_read, .context = loading, .arena = &loading->arena});
}
