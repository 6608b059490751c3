// The cache of games, and each game's queue of changes.
#include "server/play/internal.h"
#include "server/play/upkeep.h"
#include "server/runtime/text.h"
#include "server/store/admin/audit.h"

#define REST_AFTER_FAILURE (5 * SECOND)

enum {
    QUEUED_CHANGES_MAX = 1024, // for one game
    CONFLICTS_MAX = 16,        // for one change
    // A game with less of a setup to itself shares that with many, and is not worth letting go.
    SETUP_BYTES_WORTH_FREEING = 16 * 1024
};

struct write {
    struct slot *slot;
    struct change *change;
    struct draft draft;
};

static void advance(struct slot *slot);

static bool is_idle(const struct slot *slot)
{
    return !slot->loading && !slot->writing && !slot->thought && slot->holds == 0 &&
           slot->queued == 0;
}

static bool is_behind(const struct slot *slot)
{
    return slot->stale ||
           (slot->heard > 0 && slot->heard > (slot->game ? slot->game->revision : 0));
}

static void tell_observer(struct slot *slot)
{
    struct play *play = slot->play;
    if (play->observer)
        play->observer(play->observer_context, slot->id, slot->game);
}

static void count_bytes(struct slot *slot)
{
    const struct game *game = slot->game;
    slot->play->game_bytes -= slot->counted;
    slot->counted = sizeof *slot + (game ? sizeof *game + game->events.capacity : 0) +
                    (game && game->state ? game->setup->rules.ruleset->state_size : 0);
    slot->play->game_bytes += slot->counted;
}

static void evict(struct slot *slot)
{
    slot->play->game_bytes -= slot->counted;
    dict_remove(&slot->play->slots, &slot->node);
    game_release(slot->game);
    free(slot);
}

static void release_games(void *context, size_t setup_bytes)
{
    struct play *play = context;
    size_t freed = 0;
    LIST_EACH (link, &play->slots.order) {
        struct slot *slot = CONTAINER_OF(link, struct slot, node.order);
        const struct setup *setup = slot->game ? slot->game->setup : NULL;
        if (freed >= setup_bytes)
            return;
        if (!setup || !is_idle(slot) ||
            setup->weight / (size_t)setup->references < SETUP_BYTES_WORTH_FREEING)
            continue;
        evict(slot);
        freed += setup->references == 0 ? setup->weight : 0;
    }
}

static bool is_full(const struct play *play)
{
    return (int64_t)play->slots.count >= play->settings->store_cached_games ||
           (int64_t)play->game_bytes >= play->settings->store_cached_megabytes << 20;
}

static struct slot *get_slot(struct play *play, const char *id)
{
    struct dict_node *node = dict_find(&play->slots, id);
    if (node)
        return CONTAINER_OF(node, struct slot, node);
    LIST_EACH (link, &play->slots.order) {
        if (!is_full(play))
            break;
        struct slot *oldest = CONTAINER_OF(link, struct slot, node.order);
        if (is_idle(oldest))
            evict(oldest);
    }
    struct slot *slot = memory_zeroed(sizeof *slot);
    slot->play = play;
    slot->stale = true;
    TEXT_COPY(slot->id, id);
    list_init(&slot->queue);
    dict_insert(&play->slots, &slot->node, slot->id);
    return slot;
}

static struct change *next_change(struct slot *slot)
{
    slot->queued--;
    return CONTAINER_OF(list_shift(&slot->queue), struct change, link);
}

void slot_rest(struct slot *slot)
{
    slot->resting_until = runtime_uptime(slot->play->runtime) + REST_AFTER_FAILURE;
}

static void on_loaded(void *context, const struct error *error)
{
    struct slot *slot = context;
    slot->loading = false;
    count_bytes(slot);
    slot->holds++;
    if (slot->game)
        bots_hear_of_change(slot);
    if (error && error->kind != ERROR_NOT_FOUND) {
        slot->stale = true;
        slot_rest(slot);
        if (slot->is_watched) {
            slot->is_watched = false;
            tell_observer(slot);
        }
        for (int count = slot->queued; count > 0; count--) {
            struct change *change = next_change(slot);
            change->done(change->context, NULL, error);
        }
    }
    slot->holds--;
    advance(slot);
}

static void load(struct slot *slot)
{
    slot->stale = false;
    slot->heard = 0;
    slot->loading = true;
    game_release(slot->game);
    slot->game = NULL;
    load_game(slot->play, slot->id, &slot->game, (struct then){.run = on_loaded, .context = slot});
}

static void end_write(struct write *write, const struct error *error)
{
    struct change *change = write->change;
    if (change)
        change->done(change->context, error ? NULL : write->draft.game, error);
    else if (error && (error->kind != ERROR_CONFLICT || ++write->slot->conflicts > CONFLICTS_MAX))
        slot_rest(write->slot);
    draft_free(&write->draft);
    free(write);
}

static void publish(struct slot *slot, const struct draft *draft)
{
    game_release(slot->game);
    slot->game = game_hold(draft->game);
    count_bytes(slot);
    if (slot->game->table.host_gone && slot->game->progress.status == GAME_ABORTED)
        sweeper_hurry(slot->play);
    slot->leased = slot->game->revision;
    slot->conflicts = 0;
    scheduler_expect(slot->play, draft->commit.has_freed_copies ? 0 : slot->game->due_at);
    bots_hear_of_change(slot);
    if (draft->has_entry) {
        slot->is_watched &= is_behind(slot);
        tell_observer(slot);
    }
}

// The game is read again, and the change keeps its place.
static void try_again(struct write *write)
{
    struct slot *slot = write->slot;
    slot->stale = true;
    if (write->change && ++write->change->conflicts <= CONFLICTS_MAX) {
        slot->queued++;
        list_append(slot->queue.next, &write->change->link);
        write->change = NULL;
    }
}

static void on_committed(void *context, const struct error *error)
{
    struct write *write = context;
    struct slot *slot = write->slot;
    slot->writing = false;
    slot->holds++;
    if (!error)
        publish(slot, &write->draft);
    else if (error->kind == ERROR_CONFLICT)
        try_again(write);
    end_write(write, error);
    slot->holds--;
    advance(slot);
}

// `change` is NULL for upkeep.
static void begin_write(struct slot *slot, struct change *change, struct moment now)
{
    struct write *write = memory_resize(NULL, sizeof *write);
    struct draft *draft = &write->draft;
    write->slot = slot;
    write->change = change;
    draft_init(draft, slot->game, now, slot->play->settings);
    TEXT_COPY(draft->game->table.id, slot->id);
    draft->actor_id = change ? change->actor_id : NULL;
    struct error error;
    bool is_decided =
        change ? change->decide(change->context, draft, &error) : upkeep_perform(draft, &error);
    if (!is_decided || !draft_complete(draft, &error)) {
        draft_check_rules(draft, &error);
        end_write(write, &error);
        return;
    }
    if (draft->commit.due_at <= now.service)
        draft->commit.lessee = text_or_null(slot->play->lessee);
    struct receipt *receipt = change ? change->receipt : NULL;
    if (receipt) {
        TEXT_COPY(receipt->game_id, slot->id);
        receipt->version = draft->game->version;
    }
    struct audit_note *audit = change ? change->audit : NULL;
    if (audit)
        TEXT_COPY(audit->game_id, slot->id);
    slot->writing = true;
    store_commit_game(
        slot->play->store, &draft->commit,
        (struct then){.run = on_committed, .context = write, .receipt = receipt, .audit = audit});
}

static void run_change(struct slot *slot, struct change *change, struct moment now)
{
    if (!slot->game && !change->may_create) {
        struct error error;
        error_format(&error, ERROR_NOT_FOUND, NO_SUCH_GAME);
        change->done(change->context, NULL, &error);
    } else if (change->decide) {
        begin_write(slot, change, now);
    } else {
        change->done(change->context, slot->game, NULL);
    }
}

static bool has_lease(const struct slot *slot)
{
    return !slot->play->lessee[0] || slot->leased == slot->game->revision;
}

// False when there is nothing more to start.
static bool step(struct slot *slot)
{
    struct runtime *runtime = slot->play->runtime;
    bool may_act = !runtime->stopping && runtime_uptime(runtime) >= slot->resting_until;
    if (slot->loading || slot->writing || (!may_act && slot->queued == 0 && !slot->is_watched))
        return false;
    struct moment now = play_now(slot->play);
    if (is_behind(slot)) {
        load(slot);
    } else if (slot->is_watched) {
        slot->is_watched = false;
        tell_observer(slot);
    } else if (may_act && slot->game && upkeep_is_needed(slot->game, now)) {
        // Before any change, so that an action that comes after its deadline is too late.
        begin_write(slot, NULL, now);
    } else if (slot->queued > 0) {
        run_change(slot, next_change(slot), now);
    } else {
        if (slot->game && !slot->thought && has_lease(slot) && upkeep_bot_seat(slot->game) >= 0)
            bots_move(slot, upkeep_bot_seat(slot->game));
        return false;
    }
    return true;
}

// May free the slot.
static void advance(struct slot *slot)
{
    if (slot->holds > 0)
        return;
    slot->holds++;
    while (step(slot))
        continue;
    slot->holds--;
    if (!slot->game && !slot->stale && is_idle(slot))
        evict(slot);
}

void slots_tend(struct play *play, const char *id, int64_t revision)
{
    struct slot *slot = get_slot(play, id);
    slot->heard = time_max(slot->heard, revision);
    slot->leased = revision;
    advance(slot);
}

void play_submit(struct play *play, struct change *change)
{
    char new_id[ID_SIZE];
    struct error error;
    if (!change->game_id) {
        id_generate(new_id);
    } else if (strlen(change->game_id) >= ID_SIZE) {
        error_format(&error, ERROR_NOT_FOUND, NO_SUCH_GAME);
        change->done(change->context, NULL, &error);
        return;
    }
    struct slot *slot = get_slot(play, change->game_id ? change->game_id : new_id);
    if (!change->game_id)
        slot->stale = false;
    if (!change->decide && slot->game && !is_behind(slot)) {
        struct game *game = game_hold(slot->game);
        change->done(change->context, game, NULL);
        game_release(game);
    } else if (slot->queued >= QUEUED_CHANGES_MAX) {
        error_format(&error, ERROR_BUSY, "Too many requests are waiting for this game.");
        change->done(change->context, NULL, &error);
    } else {
        slot->queued++;
        list_append(&slot->queue, &change->link);
        advance(slot);
    }
}

void play_refresh_game(struct play *play, const char *id, int64_t revision, bool is_watched)
{
    if (!is_watched && !dict_find(&play->slots, id))
        return;
    struct slot *slot = get_slot(play, id);
    slot->heard = time_max(slot->heard, revision);
    slot->is_watched |= is_watched;
    // A bot may be thinking about a position that is gone.
    if (is_watched || slot->thought)
        advance(slot);
}

static bool involves(const struct game *game, const char *user_id)
{
    return game_seats_of(game, user_id) || game_invitations_of(game, user_id) ||
           text_equal(game->table.host_id, user_id);
}

void play_refresh_user(struct play *play, const char *user_id)
{
    LIST_EACH (link, &play->slots.order) {
        struct slot *slot = CONTAINER_OF(link, struct slot, node.order);
        // A load or write under way may have missed the change, and is followed by a new load.
        if (slot->loading || slot->writing ||
            (slot->game && (!user_id || involves(slot->game, user_id))))
            slot->stale = true;
    }
    // The store has made the user's games due.
    scheduler_expect(play, 0);
    sweeper_hurry(play);
}

struct play *play_start(struct runtime *runtime, const struct settings *settings,
                        struct store *store, struct error *error)
{
    struct play *play = memory_zeroed(sizeof *play);
    play->runtime = runtime;
    play->settings = settings;
    play->store = store;
    if (store_is_shared(store))
        id_generate(play->lessee);
    if (!scheduler_start(play, error)) {
        free(play);
        return NULL;
    }
    dict_init(&play->slots);
    play->setups = (struct setup_cache){.store = store,
                                        .bytes_max = (size_t)settings->store_cached_megabytes << 20,
                                        .release_games = release_games,
                                        .context = play};
    setup_cache_start(&play->setups, runtime);
    sweeper_start(play);
    play->thinkers = thinkers_start(runtime);
    return play;
}

void play_observe(struct play *play, play_observer *observer, void *context)
{
    play->observer = observer;
    play->observer_context = context;
}

void play_close(struct play *play)
{
    sweeper_stop(play);
    scheduler_stop(play);
    thinkers_close(play->thinkers);
    LIST_EACH (link, &play->slots.order)
        evict(CONTAINER_OF(link, struct slot, node.order));
    setup_cache_close(&play->setups);
    dict_free(&play->slots);
    free(play);
}

const struct game *play_peek(struct play *play, const char *id)
{
    struct dict_node *node = dict_find(&play->slots, id);
    return node ? CONTAINER_OF(node, struct slot, node)->game : NULL;
}

size_t play_count_cached(const struct play *play)
{
    return play->slots.count;
}

struct setup_cache *play_setups(struct play *play)
{
    return &play->setups;
}

struct thinkers *play_thinkers(struct play *play)
{
    return play->thinkers;
}
