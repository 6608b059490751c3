#include "server/runtime/shares.h"

#include <string.h>

#include "common/base/memory.h"

struct share {
    struct dict_node node;
    struct list turn;
    struct list tasks;
    int waiting;
    int running;
    int64_t used;
    char name[];
};

static const char *name_of(const struct patron *patron)
{
    return patron->name ? patron->name : "";
}

static struct share *find_share(struct shares *shares, const struct patron *patron)
{
    struct dict_node *node = dict_find(&shares->by_name, name_of(patron));
    return node ? CONTAINER_OF(node, struct share, node) : NULL;
}

static struct share *add_share(struct shares *shares, const struct patron *patron)
{
    size_t name_size = strlen(name_of(patron)) + 1;
    struct share *share = memory_zeroed(sizeof *share + name_size);
    memcpy(share->name, name_of(patron), name_size);
    share->used = shares->even_share;
    list_init(&share->tasks);
    list_append(&shares->turns, &share->turn);
    dict_insert(&shares->by_name, &share->node, share->name);
    return share;
}

void shares_init(struct shares *shares, int running_max)
{
    *shares = (struct shares){.running_max = running_max};
    dict_init(&shares->by_name);
    list_init(&shares->turns);
}

void shares_free(struct shares *shares)
{
    dict_free(&shares->by_name);
}

void shares_add(struct shares *shares, struct task *task)
{
    struct share *share = find_share(shares, &task->patron);
    task->share = share ? share : add_share(shares, &task->patron);
    task->share->waiting++;
    list_append(&task->share->tasks, &task->waiting);
}

struct task *shares_start_next(struct shares *shares)
{
    struct share *next = NULL;
    LIST_EACH (link, &shares->turns) {
        struct share *share = CONTAINER_OF(link, struct share, turn);
        bool may_start = share->waiting > 0 && share->running < shares->running_max;
        if (may_start && (!next || share->used < next->used))
            next = share;
    }
    if (!next)
        return NULL;
    next->waiting--;
    next->running++;
    list_remove(&next->turn);
    list_append(&shares->turns, &next->turn);
    return CONTAINER_OF(list_shift(&next->tasks), struct task, waiting);
}

void shares_finish(struct shares *shares, struct task *task)
{
    struct share *share = task->share;
    task->share = NULL;
    share->running--;
    share->used += task->microseconds;
    shares->even_share += task->microseconds / (int64_t)shares->by_name.count;
    if (share->waiting > 0 || share->running > 0)
        return;
    list_remove(&share->turn);
    dict_remove(&shares->by_name, &share->node);
    free(share);
}

struct task *shares_push_out(struct shares *shares, const struct patron *newcomer)
{
    struct share *largest = NULL;
    LIST_EACH (link, &shares->turns) {
        struct share *share = CONTAINER_OF(link, struct share, turn);
        if (!largest || share->waiting > largest->waiting)
            largest = share;
    }
    const struct share *own = find_share(shares, newcomer);
    if (!largest || (own ? own->waiting : 0) + 1 > largest->waiting - 1)
        return NULL;
    struct task *task = CONTAINER_OF(largest->tasks.previous, struct task, waiting);
    list_remove(&task->waiting);
    largest->waiting--;
    task->share = NULL;
    return task;
}
