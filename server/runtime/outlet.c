#include "server/runtime/outlet.h"

#include <errno.h>
#include <limits.h>
#include <poll.h>
#include <stdatomic.h>
#include <sys/stat.h>
#include <unistd.h>
#include <uv.h>

#include "common/base/memory.h"
#include "server/runtime/times.h"

struct outlet {
    int descriptor;
    size_t write_max;
    uv_thread_t thread;
    atomic_int_least64_t lines_lost;
    uv_cond_t has_work;
    uv_cond_t caught_up;
    uv_mutex_t mutex; // guards the rest
    struct buffer waiting;
    bool writing;
    bool stalled;
    bool closing;
};

static void lose(struct outlet *outlet, struct bytes lines)
{
    int64_t count = 0;
    for (size_t i = 0; i < lines.size; i++)
        count += lines.data[i] == '\n';
    outlet->lines_lost += count;
}

static void write_lines(struct outlet *outlet, struct bytes rest)
{
    while (rest.size > 0) {
        size_t size = rest.size;
        while (size > outlet->write_max || (size > 1 && rest.data[size - 1] != '\n'))
            size = size > outlet->write_max ? outlet->write_max : size - 1;
        ssize_t written = write(outlet->descriptor, rest.data, size);
        if (written > 0) {
            rest = (struct bytes){rest.data + written, rest.size - (size_t)written};
        } else if (errno == EAGAIN) {
            poll(&(struct pollfd){.fd = outlet->descriptor, .events = POLLOUT}, 1, -1);
        } else if (errno != EINTR) {
            lose(outlet, rest);
            return;
        }
    }
}

static void work(void *context)
{
    struct outlet *outlet = context;
    struct buffer taken = {0};
    uv_mutex_lock(&outlet->mutex);
    while (!outlet->closing) {
        outlet->writing = outlet->waiting.size > 0;
        if (!outlet->writing) {
            outlet->stalled = false;
            uv_cond_broadcast(&outlet->caught_up);
            uv_cond_wait(&outlet->has_work, &outlet->mutex);
            continue;
        }
        struct buffer spare = {.data = taken.data, .capacity = taken.capacity};
        taken = outlet->waiting;
        outlet->waiting = spare;
        uv_mutex_unlock(&outlet->mutex);
        write_lines(outlet, buffer_bytes(&taken));
        uv_mutex_lock(&outlet->mutex);
    }
    uv_mutex_unlock(&outlet->mutex);
    buffer_free(&taken);
}

struct outlet *outlet_open(int descriptor)
{
    struct outlet *outlet = memory_zeroed(sizeof *outlet);
    struct stat status;
    bool is_file = fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode);
    outlet->descriptor = descriptor;
    // Two outlets may share a pipe, where a longer write could be cut by the other's line.
    outlet->write_max = is_file ? OUTLET_BACKLOG_MAX : PIPE_BUF;
    if (uv_mutex_init(&outlet->mutex) || uv_cond_init(&outlet->has_work) ||
        uv_cond_init(&outlet->caught_up) || uv_thread_create(&outlet->thread, work, outlet))
        abort();
    return outlet;
}

void outlet_send(struct outlet *outlet, struct bytes lines)
{
    uv_mutex_lock(&outlet->mutex);
    bool fits = outlet->waiting.size + lines.size <= OUTLET_BACKLOG_MAX;
    if (fits)
        buffer_append(&outlet->waiting, lines.data, lines.size);
    uv_mutex_unlock(&outlet->mutex);
    if (fits)
        uv_cond_signal(&outlet->has_work);
    else
        lose(outlet, lines);
}

static bool wait_locked(struct outlet *outlet, int64_t time_limit)
{
    uint64_t deadline = uv_hrtime() + (uint64_t)time_limit * 1000000;
    while (outlet->writing || outlet->waiting.size > 0) {
        uint64_t now = uv_hrtime();
        if (now >= deadline)
            return false;
        (void)!uv_cond_timedwait(&outlet->caught_up, &outlet->mutex, deadline - now);
    }
    return true;
}

bool outlet_wait(struct outlet *outlet, int64_t time_limit)
{
    uv_mutex_lock(&outlet->mutex);
    bool is_written = wait_locked(outlet, outlet->stalled ? 0 : time_limit);
    outlet->stalled = !is_written;
    uv_mutex_unlock(&outlet->mutex);
    return is_written;
}

int64_t outlet_lines_lost(struct outlet *outlet)
{
    return outlet->lines_lost;
}

void outlet_close(struct outlet *outlet)
{
    uv_mutex_lock(&outlet->mutex);
    bool is_written = wait_locked(outlet, SECOND);
    outlet->closing = true;
    uv_mutex_unlock(&outlet->mutex);
    uv_cond_signal(&outlet->has_work);
    // A thread that is stuck in a write is left to end with the process.
    if (!is_written)
        return;
    uv_thread_join(&outlet->thread);
    uv_cond_destroy(&outlet->has_work);
    uv_cond_destroy(&outlet->caught_up);
    uv_mutex_destroy(&outlet->mutex);
    buffer_free(&outlet->waiting);
    free(outlet);
}
