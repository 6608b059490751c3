// Plays whole, legal games against a server on loopback, and checks every reply.
//
//     load PORT ADMIN_TOKEN RULESET CONNECTIONS GAMES_EACH
//
// The games are worked out beforehand from their seeds, so that choosing costs no time in the run.
#include <arpa/inet.h>
#include <poll.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

#include "common/base/memory.h"
#include "common/rules.h"
#include "common/rulesets.h"
#include "server/runtime/text.h"

enum {
    SEATS = 2,
    READ_SIZE = 64 * 1024,
    SILENCE_MAX_MS = 30000
};

struct step {
    size_t end; // of its request in the script
    int version;
};

struct player {
    int socket;
    struct buffer script;
    struct buffer steps;
    size_t next;
    double sent_at;
    struct buffer reply;
};

struct plan {
    int64_t port;
    const char *token;
    struct rules rules;
    int64_t connections;
    int64_t games_each;
};

static void require(bool holds, const char *what)
{
    if (holds)
        return;
    fprintf(stderr, "load: %s\n", what);
    exit(1);
}

static double seconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static void append_post(struct buffer *out, const struct plan *plan, const char *path,
                        struct buffer *body)
{
    buffer_printf(out,
                  "POST /api/v1%s HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer %s\r\n"
                  "Content-Length: %zu\r\n\r\n%s",
                  path, plan->token, body->size, buffer_text(body));
}

static void send_bytes(struct player *player, const char *data, size_t size)
{
    player->reply.size = 0;
    player->sent_at = seconds_now();
    require(write(player->socket, data, size) == (ssize_t)size, "could not send");
}

// Reads once. Gives the body when the reply is whole.
static const char *receive(struct player *player)
{
    static const char length_field[] = "Content-Length: ";
    ssize_t size = read(player->socket, buffer_reserve(&player->reply, READ_SIZE), READ_SIZE);
    require(size > 0, "the server closed a connection");
    player->reply.size += (size_t)size;
    const char *text = buffer_text(&player->reply);
    const char *length = strstr(text, length_field);
    const char *blank = strstr(text, "\r\n\r\n");
    if (!blank || !length ||
        text + player->reply.size < blank + 4 + strtol(length + strlen(length_field), NULL, 10))
        return NULL;
    require(text[strlen("HTTP/1.1 ")] == '2', text);
    return blank + 4;
}

static void create_game(const struct plan *plan, struct player *player, const char *seed,
                        char id[64])
{
    struct buffer body = {0};
    struct buffer request = {0};
    buffer_printf(&body,
                  "{\"ruleset\":\"%s\",\"seats\":[{\"kind\":\"me\"},{\"kind\":\"me\"}],"
                  "\"seed\":\"%s\"}",
                  plan->rules.ruleset->id, seed);
    append_post(&request, plan, "/games", &body);
    send_bytes(player, request.data, request.size);
    const char *reply = NULL;
    while (!reply)
        reply = receive(player);
    reply += strlen("{\"id\":\"");
    snprintf(id, 64, "%.*s", (int)strcspn(reply, "\""), reply);
    buffer_free(&body);
    buffer_free(&request);
}

static void script_game(const struct plan *plan, struct player *player, const char *seed_text)
{
    const struct ruleset *ruleset = plan->rules.ruleset;
    const void *setup = plan->rules.setup;
    char id[64];
    create_game(plan, player, seed_text, id);
    struct seed seed = seed_from_text(seed_text);
    struct quick_rng rng = quick_from_seed(&seed);
    struct buffer body = {0};
    void *state = memory_zeroed(plan->rules.state_size);
    ruleset->start(setup, &seed, state);
    for (int version = 2; ruleset->seats_to_move(setup, state); version++) {
        int seat = __builtin_ctz(ruleset->seats_to_move(setup, state));
        union action_space action;
        char path[96];
        ruleset->sample_action(setup, state, seat, &rng, &action);
        ruleset->apply(setup, state, seat, &action, &(struct effects){0}, NULL);
        body.size = 0;
        ruleset->write_action(setup, &action, seat, seat, &(struct json_writer){.out = &body});
        snprintf(path, sizeof path, "/games/%s/actions", id);
        append_post(&player->script, plan, path, &body);
        buffer_append(&player->steps, &(struct step){player->script.size, version},
                      sizeof(struct step));
    }
    buffer_free(&body);
    free(state);
}

static void prepare(const struct plan *plan, struct player *player, int number)
{
    struct sockaddr_in address = {.sin_family = AF_INET,
                                  .sin_port = htons((uint16_t)plan->port),
                                  .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    player->socket = socket(AF_INET, SOCK_STREAM, 0);
    require(connect(player->socket, (struct sockaddr *)&address, sizeof address) == 0,
            "could not connect");
    for (int game = 0; game < plan->games_each; game++) {
        char seed[48];
        snprintf(seed, sizeof seed, "load %d %d", number, game);
        script_game(plan, player, seed);
    }
}

static const struct step *steps_of(const struct player *player)
{
    return (const struct step *)(const void *)player->steps.data;
}

// False once its script is over.
static bool send_next(struct player *player)
{
    if (player->next == player->steps.size / sizeof(struct step))
        return false;
    size_t start = player->next ? steps_of(player)[player->next - 1].end : 0;
    send_bytes(player, player->script.data + start, steps_of(player)[player->next].end - start);
    return true;
}

// Until the first script ends, so that every connection is busy throughout. Gives each latency.
static void run(struct player *players, struct pollfd *polls, size_t count, struct buffer *waits)
{
    static const char version_field[] = "\"version\":";
    for (size_t i = 0; i < count; i++) {
        polls[i] = (struct pollfd){.fd = players[i].socket, .events = POLLIN};
        send_next(&players[i]);
    }
    for (bool all_busy = true; all_busy;) {
        require(poll(polls, count, SILENCE_MAX_MS) > 0, "the server is silent");
        for (size_t i = 0; i < count && all_busy; i++) {
            struct player *player = &players[i];
            const char *body = polls[i].revents ? receive(player) : NULL;
            if (!body)
                continue;
            const char *version = strstr(body, version_field);
            require(version && strtol(version + strlen(version_field), NULL, 10) ==
                                   steps_of(player)[player->next++].version,
                    "a reply has the wrong version");
            buffer_append(waits, &(double){seconds_now() - player->sent_at}, sizeof(double));
            all_busy = send_next(player);
        }
    }
}

static int compare_doubles(const void *left, const void *right)
{
    return (*(const double *)left > *(const double *)right) -
           (*(const double *)left < *(const double *)right);
}

static void report(struct buffer *waits, double seconds)
{
    size_t count = waits->size / sizeof(double);
    double *sorted = (double *)(void *)waits->data;
    require(sorted, "no action was played");
    qsort(sorted, count, sizeof *sorted, compare_doubles);
    printf("%.0f actions/s, p50 %.1f ms, p99 %.1f ms (%zu actions in %.1f s)\n",
           (double)count / seconds, 1e3 * sorted[count / 2], 1e3 * sorted[count * 99 / 100], count,
           seconds);
}

int main(int argc, char **argv)
{
    struct plan plan = {0};
    struct error error = {0};
    require(argc == 6 && text_to_int(argv[1], 1, UINT16_MAX, &plan.port) &&
                rulesets_find(argv[3]) && text_to_int(argv[4], 1, 1000, &plan.connections) &&
                text_to_int(argv[5], 1, 1000, &plan.games_each),
            "usage: load PORT ADMIN_TOKEN RULESET CONNECTIONS GAMES_EACH");
    plan.token = argv[2];
    require(rules_make(&plan.rules, rulesets_find(argv[3]), NULL, SEATS, &error), error.detail);
    size_t count = (size_t)plan.connections;
    struct player *players = memory_zeroed(count * sizeof *players);
    struct pollfd *polls = memory_zeroed(count * sizeof *polls);
    struct buffer waits = {0};
    for (size_t i = 0; i < count; i++)
        prepare(&plan, &players[i], (int)i);
    double start = seconds_now();
    run(players, polls, count, &waits);
    report(&waits, seconds_now() - start);
    exit(0);
}
