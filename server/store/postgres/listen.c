// LISTEN, on a thread of its own. A notification carries nothing, so one that is lost only delays.
#include <poll.h>
#include <unistd.h>
#include <uv.h>

#include "server/store/postgres/connection.h"

enum {
    RETRY_DELAY_MS = 250
};

struct sql_listener {
    struct postgres *pg;
    void (*wake)(void *context);
    void *context;
    uv_file stop[2]; // a pipe, whose writing end is closed
    uv_thread_t thread;
};

static void start_listening(struct sql_listener *listener)
{
    struct postgres *pg = listener->pg;
    pg->sql.failed = false;
    if (postgres_connect(pg) && postgres_execute(pg, "LISTEN " CHANNEL, NULL))
        listener->wake(listener->context);
    else
        postgres_disconnect(pg);
}

static void take_notifications(struct sql_listener *listener)
{
    struct postgres *pg = listener->pg;
    if (!PQconsumeInput(pg->link)) {
        postgres_disconnect(pg);
        return;
    }
    for (PGnotify *notification = NULL; (notification = PQnotifies(pg->link));) {
        PQfreemem(notification);
        listener->wake(listener->context);
    }
}

static void listen_until_stopped(void *context)
{
    struct sql_listener *listener = context;
    struct postgres *pg = listener->pg;
    for (;;) {
        if (!pg->link)
            start_listening(listener);
        if (pg->link)
            take_notifications(listener);
        // With no connection the socket is -1, which poll passes over.
        struct pollfd watched[] = {{listener->stop[0], POLLIN, 0}, {PQsocket(pg->link), POLLIN, 0}};
        if (poll(watched, 2, pg->link ? -1 : RETRY_DELAY_MS) > 0 && watched[0].revents)
            return;
    }
}

struct sql_listener *sql_listen(const char *location, void (*wake)(void *context), void *context)
{
    struct sql_listener *listener = memory_zeroed(sizeof *listener);
    listener->pg = postgres_new(location, SQL_READER);
    listener->wake = wake;
    listener->context = context;
    if (uv_pipe(listener->stop, 0, 0) ||
        uv_thread_create(&listener->thread, listen_until_stopped, listener))
        abort();
    return listener;
}

void sql_stop_listening(struct sql_listener *listener)
{
    close(listener->stop[1]);
    uv_thread_join(&listener->thread);
    close(listener->stop[0]);
    postgres_close(&listener->pg->sql);
    free(listener);
}
