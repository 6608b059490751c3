// Loads wait in one list. A few run at once, and never two for one host or of one setup. So a host
// with many large boards waits only for their own, and many games of one setup cause one load.
#include "server/play/setup_cache.h"

#include <assert.h>

#include "common/base/memory.h"
#include "server/runtime/text.h"

enum {
    THREADS = 2,
    RUNNING_LOADS_MAX = 4
};

struct disposal {
    struct offload work;
    struct setup *setup;
};

static bool dispose(struct offload *work)
{
    setup_free(CONTAINER_OF(work, struct disposal, work)->setup);
    return true;
}

static void on_disposed(struct task *task)
{
    free(CONTAINER_OF(task, struct disposal, work.task));
}

static void discard(struct setup_cache *cache, struct setup *setup)
{
    struct disposal *disposal = memory_resize(NULL, sizeof *disposal);
    *disposal = (struct disposal){{.run = dispose, .task.done = on_disposed}, setup};
    pool_submit(cache->pool, &disposal->work.task);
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

// Those that wait for the same setup are given it, and of the rest, those start that now may.
static void make_way(struct setup_cache *cache, struct setup_load *ended)
{
    list_remove(&ended->link);
    send_host_to_back(cache, ended->table->host_id);
    LIST_EACH (link, &cache->waiting) {
        struct setup_load *load = CONTAINER_OF(link, struct setup_load, link);
        if (text_equal(load->table->setup_id, ended->table->setup_id))
            load->setup = setup_hold(ended->setup);
        if (load->setup || may_start(cache, load)) {
            list_remove(link);
            steps_resume(load->steps, NULL);
        }
    }
}

static bool make(struct offload *work)
{
    struct setup_load *load = CONTAINER_OF(work, struct setup_load, work);
    struct error cause;
    load->setup = setup_make(load->ruleset, &load->stored, &cause);
    return load->setup ||
           error_set(load->steps->error, rules_have_failed(&cause) ? cause.kind : ERROR_DAMAGED,
                     "%s", cause.detail);
}

static bool read_and_make(struct steps *steps, struct setup_cache *cache, struct setup_load *load)
{
    const char *host_id = load->table->host_id;
    STEPS (steps) {
        load->stored.id = load->table->setup_id;
        AWAIT_STORE(store_load_setup, cache->store, &load->stored);
        if (load->can_wait(load) && setup_is_home_made(load->ruleset, load->stored.options) &&
            !check_room(cache, host_id, steps->error))
            return false;
        load->work.run = make;
        offload_start(steps, cache->pool, &load->work); // its queue is never full
        WAIT();
        assert(load->setup);
        load->setup = insert(cache, load->setup, host_id);
        return true;
    }
}

bool setup_cache_load(struct steps *steps, struct setup_cache *cache, struct setup_load *load)
{
    STEPS (steps) {
        load->steps = steps;
        if (!may_start(cache, load)) {
            list_append(&cache->waiting, &load->link);
            steps_expect(steps);
            WAIT();
            if (load->setup)
                return true;
        }
        list_append(&cache->running, &load->link);
        TRY(read_and_make(steps, cache, load));
        make_way(cache, load);
        return !steps->has_failed;
    }
}

void setup_cache_start(struct setup_cache *cache, struct runtime *runtime)
{
    // Its queue needs no limit of its own, since few loads run at once and freeing is quicker.
    cache->pool = pool_start(
        runtime,
        (struct pool_config){.threads = THREADS, .queue_max = INT32_MAX, .run = offload_run});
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
