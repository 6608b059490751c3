// Loads wait in one list. A few run at once, and never two for one host or of one setup. So a host
// with many large boards waits only for their own, and many games of one setup cause one load.
#include "server/play/setup_cache.h"

#include "common/base/memory.h"
#include "server/runtime/text.h"

enum {
    THREADS = 2,
    RUNNING_LOADS_MAX = 4
};

// What the pool's threads are given: a setup to load, or else one to free.
struct chore {
    struct task task;
    struct setup_load *load;
    struct setup *unused;
};

static void do_chore(void *context, int thread, struct task *task)
{
    (void)context;
    (void)thread;
    struct chore *chore = CONTAINER_OF(task, struct chore, task);
    struct setup_load *load = chore->load;
    if (load)
        load->made = setup_make(load->ruleset, &load->stored, &load->error);
    else
        setup_free(chore->unused);
}

static void end_chore(struct task *task)
{
    free(CONTAINER_OF(task, struct chore, task));
}

static struct chore *new_chore(void (*done)(struct task *task))
{
    struct chore *chore = memory_zeroed(sizeof *chore);
    chore->task.done = done;
    return chore;
}

static void discard(struct setup_cache *cache, struct setup *setup)
{
    struct chore *chore = new_chore(end_chore);
    chore->unused = setup;
    pool_submit(cache->pool, &chore->task);
}

static void discard_unused(struct setup_cache *cache)
{
    LIST_EACH (link, &cache->setups.order) {
        struct setup *setup = CONTAINER_OF(link, struct setup, node.order);
        if (cache->bytes <= cache->bytes_max)
            return;
        if (setup->references > 0)
            continue;
        cache->bytes -= setup->weight;
        dict_remove(&cache->setups, &setup->node);
        discard(cache, setup);
    }
}

static void make_room(struct setup_cache *cache)
{
    discard_unused(cache);
    if (cache->bytes <= cache->bytes_max)
        return;
    cache->release_games(cache->context, cache->bytes - cache->bytes_max);
    discard_unused(cache);
}

static bool check_room(struct setup_cache *cache, const char *host_id, struct error *error)
{
    make_room(cache);
    if (cache->bytes <= cache->bytes_max)
        return true;
    size_t hosted = 0;
    LIST_EACH (link, &cache->setups.order) {
        const struct setup *setup = CONTAINER_OF(link, struct setup, node.order);
        hosted += text_equal(setup->host_id, host_id) ? setup->weight : 0;
    }
    return hosted <= cache->bytes_max / 2 ||
           error_set(error, ERROR_BUSY,
                     "This table's host has too many large maps in play at once. Try again "
                     "shortly.");
}

static struct setup *insert(struct setup_cache *cache, struct setup *setup, const char *host_id)
{
    struct setup *equal = setups_find(&cache->setups, setup->id);
    if (equal) {
        discard(cache, setup);
        return equal;
    }
    TEXT_COPY(setup->host_id, host_id);
    dict_insert(&cache->setups, &setup->node, setup->id);
    cache->bytes += setup->weight;
    setup_hold(setup);
    make_room(cache);
    return setup;
}

struct setup *setup_cache_add(struct setup_cache *cache, struct setup *setup, const char *host_id,
                              struct error *error)
{
    bool adds_to_share = !dict_find(&cache->setups, setup->id) &&
                         setup_is_home_made(setup->rules.ruleset, buffer_bytes(&setup->options));
    if (!adds_to_share || check_room(cache, host_id, error))
        return insert(cache, setup, host_id);
    discard(cache, setup);
    return NULL;
}

static void start_loads(struct setup_cache *cache);

static void send_host_to_back(struct setup_cache *cache, const char *host_id)
{
    struct list own;
    list_init(&own);
    LIST_EACH (link, &cache->waiting) {
        if (!text_equal(CONTAINER_OF(link, struct setup_load, link)->table->host_id, host_id))
            continue;
        list_remove(link);
        list_append(&own, link);
    }
    list_move_all(&cache->waiting, &own);
}

// Those that wait for the same setup get it too.
static void end_load(struct setup_load *load, struct setup *setup, const struct error *error)
{
    struct setup_cache *cache = load->cache;
    struct list served;
    list_init(&served);
    list_remove(&load->link);
    list_append(&served, &load->link);
    arena_free(&load->arena);
    LIST_EACH (link, &cache->waiting) {
        const struct table *table = CONTAINER_OF(link, struct setup_load, link)->table;
        if (!setup || !text_equal(table->setup_id, setup->id))
            continue;
        list_remove(link);
        list_append(&served, link);
    }
    send_host_to_back(cache, load->table->host_id);
    while (!list_is_empty(&served)) {
        struct setup_load *next = CONTAINER_OF(list_shift(&served), struct setup_load, link);
        next->done(next, setup_hold(setup), error);
    }
    setup_release(setup);
    start_loads(cache);
}

static void on_made(struct task *task)
{
    struct setup_load *load = CONTAINER_OF(task, struct chore, task)->load;
    end_chore(task);
    if (load->made) {
        end_load(load, insert(load->cache, load->made, load->table->host_id), NULL);
        return;
    }
    struct error damage;
    error_format(&damage, ERROR_DAMAGED, "%s", load->error.detail);
    end_load(load, NULL, &damage);
}

static void on_read(void *context, const struct error *error)
{
    struct setup_load *load = context;
    struct error refusal;
    if (!error && load->can_wait(load) && setup_is_home_made(load->ruleset, load->stored.options) &&
        !check_room(load->cache, load->table->host_id, &refusal))
        error = &refusal;
    if (error) {
        end_load(load, NULL, error);
        return;
    }
    struct chore *chore = new_chore(on_made);
    chore->load = load;
    pool_submit(load->cache->pool, &chore->task);
}

static bool may_start(const struct setup_cache *cache, const struct setup_load *load)
{
    int running = 0;
    LIST_EACH (link, &cache->running) {
        const struct table *other = CONTAINER_OF(link, struct setup_load, link)->table;
        if (++running == RUNNING_LOADS_MAX || text_equal(other->host_id, load->table->host_id) ||
            text_equal(other->setup_id, load->table->setup_id))
            return false;
    }
    return true;
}

static void start_if_allowed(struct setup_cache *cache, struct setup_load *load)
{
    if (!may_start(cache, load))
        return;
    list_remove(&load->link);
    list_append(&cache->running, &load->link);
    load->stored.id = load->table->setup_id;
    store_load_setup(cache->store, &load->stored,
                     (struct then){.run = on_read, .context = load, .arena = &load->arena});
}

static void start_loads(struct setup_cache *cache)
{
    LIST_EACH (link, &cache->waiting)
        start_if_allowed(cache, CONTAINER_OF(link, struct setup_load, link));
}

void setup_cache_load(struct setup_cache *cache, struct setup_load *load)
{
    load->cache = cache;
    list_append(&cache->waiting, &load->link);
    start_if_allowed(cache, load);
}

void setup_cache_start(struct setup_cache *cache, struct runtime *runtime)
{
    // Its queue needs no limit of its own, since few loads run at once and freeing is quicker.
    cache->pool = pool_start(
        runtime, (struct pool_config){.threads = THREADS, .queue_max = INT32_MAX, .run = do_chore});
    dict_init(&cache->setups);
    list_init(&cache->waiting);
    list_init(&cache->running);
}

void setup_cache_close(struct setup_cache *cache)
{
    pool_close(cache->pool);
    setups_trim(&cache->setups, 0);
    dict_free(&cache->setups);
}
