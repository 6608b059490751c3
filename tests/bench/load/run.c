// The timed run.
#include <stdio.h>
#include <sys/epoll.h>
#include <sys/timerfd.h>
#include <time.h>
#include <unistd.h>

#include "tests/bench/load/load.h"

enum {
    EVENTS_MAX = 256,
    SILENCE_MAX_MS = 60000,
    NANOSECONDS = 1000000000
};

struct progress {
    const struct plan *plan;
    struct player **ready; // a ring of those that wait for their next request to fall due
    int64_t readied;
    int64_t sent;
    int64_t answered;
    int64_t busy;
    int in_flight;
    double began_at;
    double timed_from;
    double processor_from;
    double *waits;
};

static double read_clock(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / NANOSECONDS;
}

static void make_ready(struct progress *progress, struct player *player)
{
    if (player_step(player))
        progress->ready[progress->readied++ % progress->plan->connections] = player;
}

// At a set rate, a wait counts from when the request was due, so that a stall is not hidden.
static void send_those_due(struct progress *progress)
{
    const struct plan *plan = progress->plan;
    while (progress->sent < progress->readied) {
        double now = read_clock(CLOCK_MONOTONIC);
        double due_at =
            plan->rate ? progress->began_at + (double)progress->sent / (double)plan->rate : now;
        if (due_at > now)
            return;
        struct player *player = progress->ready[progress->sent++ % plan->connections];
        player->due_at = due_at;
        progress->in_flight++;
        player_send_step(player);
    }
}

static void start_timing(struct progress *progress)
{
    progress->timed_from = read_clock(CLOCK_MONOTONIC);
    progress->processor_from = read_clock(CLOCK_PROCESS_CPUTIME_ID);
}

static void end_warm_up(struct progress *progress)
{
    if (progress->plan->pauses)
        require(putchar('\n') != EOF && fflush(stdout) == 0 && getchar() == EOF, "could not pause");
    start_timing(progress);
}

static void take_reply(struct progress *progress, struct player *player)
{
    const struct step *step = player_step(player);
    player_receive(player);
    enum verdict verdict = progress->plan->protocol->check_reply(player, step ? step->version : -1);
    if (verdict == REPLY_BUSY) {
        progress->busy++;
        player_send_step(player);
    }
    if (verdict != REPLY_RIGHT || !step)
        return;
    int64_t timed = progress->answered - progress->plan->warm_up;
    if (step->counts && timed >= 0 && timed < progress->plan->count)
        progress->waits[timed] = read_clock(CLOCK_MONOTONIC) - player->due_at;
    if (step->counts && ++progress->answered == progress->plan->warm_up)
        end_warm_up(progress);
    progress->in_flight--;
    player->next++;
    make_ready(progress, player);
    send_those_due(progress);
}

static int compare_doubles(const void *left, const void *right)
{
    return (*(const double *)left > *(const double *)right) -
           (*(const double *)left < *(const double *)right);
}

static void report(struct progress *progress)
{
    size_t count = (size_t)progress->plan->count;
    double seconds = read_clock(CLOCK_MONOTONIC) - progress->timed_from;
    double processor = read_clock(CLOCK_PROCESS_CPUTIME_ID) - progress->processor_from;
    qsort(progress->waits, count, sizeof *progress->waits, compare_doubles);
    printf("{\"rate\": %.0f, \"p50\": %.3f, \"p99\": %.3f, \"busy\": %lld, \"ownCore\": %.2f}\n",
           (double)count / seconds, 1e3 * progress->waits[count / 2],
           1e3 * progress->waits[count * 99 / 100], (long long)progress->busy, processor / seconds);
}

static void watch(int poller, int descriptor, struct player *player)
{
    struct epoll_event event = {.events = EPOLLIN, .data.ptr = player};
    require(epoll_ctl(poller, EPOLL_CTL_ADD, descriptor, &event) == 0, "could not poll");
}

void run(const struct plan *plan, struct player *players)
{
    struct progress progress = {
        .plan = plan,
        .ready = memory_zeroed((size_t)plan->connections * sizeof(struct player *)),
        .waits = memory_zeroed((size_t)plan->count * sizeof(double)),
    };
    int poller = epoll_create1(0);
    int timer = timerfd_create(CLOCK_MONOTONIC, 0);
    watch(poller, timer, NULL);
    for (int i = 0; i < plan->connections; i++) {
        for (size_t server = 0; server < players[i].socket_count; server++)
            watch(poller, players[i].sockets[server], &players[i]);
        make_ready(&progress, &players[i]);
    }
    start_timing(&progress);
    progress.began_at = progress.timed_from;
    struct timespec period = {.tv_nsec = plan->rate ? NANOSECONDS / plan->rate + 1 : 0};
    timerfd_settime(timer, 0, &(struct itimerspec){period, period}, NULL);
    while (progress.answered < plan->warm_up + plan->count) {
        struct epoll_event events[EVENTS_MAX];
        send_those_due(&progress);
        require(progress.in_flight > 0 || progress.sent < progress.readied, "the scripts ran out");
        int count = epoll_wait(poller, events, EVENTS_MAX, SILENCE_MAX_MS);
        require(count != 0, "the server is silent");
        for (int i = 0; i < count; i++) {
            if (events[i].data.ptr)
                take_reply(&progress, events[i].data.ptr);
            else
                require(read(timer, &(uint64_t){0}, sizeof(uint64_t)) > 0, "the timer failed");
        }
    }
    report(&progress);
    free(progress.ready);
    free(progress.waits);
}
