// One player's connection, and writing its script.
#include <arpa/inet.h>
#include <stdio.h>
#include <unistd.h>

#include "tests/bench/load/load.h"

enum {
    READ_SIZE = 16 * 1024,
    SPARE_STEPS = 8
};

void require(bool holds, const char *what)
{
    if (holds)
        return;
    fprintf(stderr, "load: %.2000s\n", what);
    exit(1);
}

void require_version(const char *reply, const char *field, int version)
{
    if (version < 0)
        return;
    const char *found = strstr(reply, field);
    require(found && strtol(found + strlen(field), NULL, 10) == version, reply);
}

static int socket_of(const struct player *player)
{
    return player->sockets[player->next % player->socket_count];
}

void player_send(const struct player *player, struct bytes data)
{
    require(write(socket_of(player), data.data, data.size) == (ssize_t)data.size, "could not send");
}

void player_receive(struct player *player)
{
    ssize_t size =
        read(socket_of(player), buffer_reserve(&player->input, READ_SIZE + 1), READ_SIZE);
    require(size > 0, "the server closed a connection");
    player->input.size += (size_t)size;
}

static size_t count_steps(const struct player *player)
{
    return player->steps.size / sizeof(struct step);
}

void player_add_step(struct player *player, int version, bool counts)
{
    buffer_append(&player->steps, &(struct step){player->script.size, version, counts},
                  sizeof(struct step));
}

const struct step *player_step(const struct player *player)
{
    const struct step *steps = (const struct step *)(const void *)player->steps.data;
    return player->next < count_steps(player) ? &steps[player->next] : NULL;
}

void player_send_step(const struct player *player)
{
    const struct step *step = player_step(player);
    size_t start = player->next ? step[-1].end : 0;
    player_send(player, (struct bytes){player->script.data + start, step->end - start});
}

// Until the game ends or the script has `length` steps.
static void script_game(const struct plan *plan, struct player *player, size_t length)
{
    char seed_text[NAME_SIZE];
    snprintf(seed_text, sizeof seed_text, "load-%d-%zu", player->number, count_steps(player));
    plan->protocol->begin_game(plan, player, seed_text);
    struct seed seed = seed_from_text(seed_text);
    struct quick_rng rng = quick_from_seed(&seed);
    struct buffer text = {0};
    struct referee referee = referee_begin(&plan->rules);
    void *state = referee_start(&referee, &seed);
    seat_set to_move;
    while ((to_move = ASK(&referee, seats_to_move, state)) && count_steps(player) < length) {
        int seat = __builtin_ctz(to_move);
        union action_space action;
        if (plan->idles)
            referee_default_action(&referee, state, seat, &action);
        else
            referee_sample_action(&referee, state, seat, &rng, &action);
        text.size = 0;
        referee_write_action(&referee, &action, seat, seat, &(struct json_writer){.out = &text});
        ASK(&referee, apply, state, seat, &action, &(struct effects){0}, NULL);
        plan->protocol->add_action(plan, player, seat, buffer_text(&text));
    }
    struct error error;
    require(referee_end(&referee, &error), error.detail);
    buffer_free(&text);
    state_free(referee.ruleset, state);
}

static void connect_to(struct player *player, int64_t port)
{
    struct sockaddr_in address = {.sin_family = AF_INET,
                                  .sin_port = htons((uint16_t)port),
                                  .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    int opened = socket(AF_INET, SOCK_STREAM, 0);
    require(connect(opened, (struct sockaddr *)&address, sizeof address) == 0, "could not connect");
    player->sockets[player->socket_count++] = opened;
}

void player_prepare(const struct plan *plan, struct player *player)
{
    connect_to(player, plan->port);
    if (plan->second_port)
        connect_to(player, plan->second_port);
    // Some connections get more than their share of the replies.
    size_t length =
        (size_t)((plan->warm_up + plan->count) / plan->connections) * 5 / 4 + SPARE_STEPS;
    if (!plan->path) {
        size_t actions = plan->read_at ? (size_t)plan->read_at : length;
        plan->protocol->greet(plan, player);
        while (count_steps(player) < actions)
            script_game(plan, player, actions);
    }
    while (count_steps(player) < length)
        turnkeep_add_read(plan, player);
}
