// Bots' turns: they choose on a thread of their own, and submit like anyone else.
#include "common/bots/bot.h"
#include "server/play/internal.h"
#include "server/play/turns.h"
#include "server/runtime/log.h"

struct thought {
    struct task task;
    struct change change;
    struct slot *slot;
    struct game *game;
    int seat;
    union action_space action;
};

// From the game's seed by a one-way step: a seeded game repeats, and no choice gives the seed away.
static struct quick_rng make_rng(const struct game *game)
{
    struct rng source = {game->table.seed, UINT64_MAX - 2 * (uint64_t)game->version - 2};
    uint64_t high = rng_below(&source, UINT32_MAX);
    return (struct quick_rng){high << 32 | rng_below(&source, UINT32_MAX)};
}

static void think(void *context, int thread, struct task *task)
{
    (void)context;
    (void)thread;
    struct thought *thought = CONTAINER_OF(task, struct thought, task);
    const struct game *game = thought->game;
    struct quick_rng rng = make_rng(game);
    const struct rules *rules = &game->setup->rules;
    enum bot_level level = (enum bot_level)game->table.seats[thought->seat].bot_level;
    struct bot_budget budget = bot_usual_budget(level, rules->ruleset);
    bot_choose(level, &budget, rules, game->state, thought->seat, &rng, &thought->action);
}

static bool decide(void *context, struct draft *draft, struct error *error)
{
    struct thought *thought = context;
    if (draft->game->version != thought->game->version)
        return error_set(error, ERROR_STALE, "The game moved on while the bot was thinking.");
    return turn_act(draft, thought->seat, &thought->action, error);
}

static void on_played(void *context, struct game *game, const struct error *error)
{
    (void)game;
    struct thought *thought = context;
    thought->slot->thinking = false;
    if (error && error->kind != ERROR_STALE) {
        log_line("A bot could not move in game %s: %s", thought->slot->id, error->detail);
        slot_rest(thought->slot);
    }
    game_release(thought->game);
    free(thought);
}

static void on_thought(struct task *task)
{
    struct thought *thought = CONTAINER_OF(task, struct thought, task);
    thought->change = (struct change){
        .game_id = thought->slot->id, .decide = decide, .done = on_played, .context = thought};
    play_submit(thought->slot->play, &thought->change);
}

void bots_move(struct slot *slot, int seat)
{
    struct thought *thought = memory_zeroed(sizeof *thought);
    thought->task.done = on_thought;
    thought->slot = slot;
    thought->game = game_hold(slot->game);
    thought->seat = seat;
    slot->thinking = pool_submit(slot->play->bots, &thought->task);
    if (slot->thinking)
        return;
    // The game stays due, so a later sweep comes back to it.
    game_release(thought->game);
    free(thought);
}

struct pool *bots_start(struct runtime *runtime)
{
    return pool_start(
        runtime,
        (struct pool_config){.threads = 1, .queue_max = 256, .low_priority = true, .run = think});
}
