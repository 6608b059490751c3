// Turnkeep's API. Each connection plays for two guests, in games that the admin has seeded.
#include <stdio.h>
#include <unistd.h>

#include "tests/bench/load/load.h"

#define VERSION_FIELD "\"version\":"

static void append_request(struct buffer *out, const char *token, const char *path, const char *key,
                           const char *body)
{
    buffer_printf(out, "%s /api/v1%s HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer %s\r\n",
                  body ? "POST" : "GET", path, token);
    if (key)
        buffer_printf(out, "Idempotency-Key: %s\r\n", key);
    if (body)
        buffer_printf(out, "Content-Length: %zu\r\n", strlen(body));
    buffer_printf(out, "\r\n%s", body ? body : "");
}

// NULL until the reply is whole. It lasts until the next is received.
static const char *take_body(struct player *player)
{
    static const char length_field[] = "Content-Length: ";
    const char *text = buffer_text(&player->input);
    const char *length = strstr(text, length_field);
    const char *blank = length ? strstr(length, "\r\n\r\n") : NULL;
    if (!blank ||
        text + player->input.size < blank + 4 + strtol(length + strlen(length_field), NULL, 10))
        return NULL;
    player->input.size = 0;
    return blank + 4;
}

static long status_of(const struct player *player)
{
    return strtol(player->input.data + strlen("HTTP/1.1 "), NULL, 10);
}

static enum verdict check_reply(struct player *player, int version)
{
    const char *body = take_body(player);
    if (!body)
        return REPLY_PARTIAL;
    if (status_of(player) == 503 && strstr(player->input.data, "\r\nRetry-After: "))
        return REPLY_BUSY;
    require(status_of(player) == 200, player->input.data);
    require_version(body, VERSION_FIELD, version);
    return REPLY_RIGHT;
}

// Gives what follows `field` in the reply.
static const char *post(struct player *player, const char *token, const char *path,
                        const char *body, const char *field)
{
    struct buffer request = {0};
    append_request(&request, token, path, NULL, body);
    player_send(player, buffer_bytes(&request));
    buffer_free(&request);
    const char *reply = NULL;
    while (!reply) {
        player_receive(player);
        reply = take_body(player);
    }
    require(status_of(player) < 300 && strstr(reply, field), reply);
    return strstr(reply, field) + strlen(field);
}

static void copy_string(char target[NAME_SIZE], const char *start)
{
    snprintf(target, NAME_SIZE, "%.*s", (int)strcspn(start, "\""), start);
}

static void greet(const struct plan *plan, struct player *player)
{
    for (int seat = 0; seat < SEATS; seat++) {
        char body[NAME_SIZE];
        snprintf(body, sizeof body, "{\"name\":\"load %d %d %d\"}", getpid(), player->number, seat);
        copy_string(player->tokens[seat],
                    post(player, plan->token, "/guests", body, "\"token\":\""));
    }
}

static void begin_game(const struct plan *plan, struct player *player, const char *seed)
{
    struct buffer text = {0};
    buffer_printf(&text,
                  "{\"ruleset\":\"%s\",\"seats\":[{\"kind\":\"open\"},{\"kind\":\"open\"}],"
                  "\"seed\":\"%s\",\"options\":%s,\"clock\":%s}",
                  plan->rules.ruleset->id, seed, plan->options, plan->clock);
    copy_string(player->game, post(player, plan->token, "/games", buffer_text(&text), "\"id\":\""));
    text.size = 0;
    buffer_printf(&text, "/games/%s/join", player->game);
    for (int seat = 0; seat < SEATS; seat++)
        player->version = (int)strtol(
            post(player, player->tokens[seat], buffer_text(&text), "{}", VERSION_FIELD), NULL, 10);
    buffer_free(&text);
}

static void add_action(const struct plan *plan, struct player *player, int seat, const char *action)
{
    char path[2 * NAME_SIZE];
    char key[2 * NAME_SIZE];
    snprintf(key, sizeof key, "%s-%d", player->game, player->version);
    snprintf(path, sizeof path, "/games/%s/actions", player->game);
    append_request(&player->script, player->tokens[seat], path, plan->has_keys ? key : NULL,
                   action);
    player_add_step(player, ++player->version, true);
}

void turnkeep_add_read(const struct plan *plan, struct player *player)
{
    char path[2 * NAME_SIZE];
    snprintf(path, sizeof path, "/games/%s", player->game);
    append_request(&player->script, plan->path ? plan->token : player->tokens[0],
                   plan->path ? plan->path : path, NULL, NULL);
    player_add_step(player, plan->path ? -1 : player->version, true);
}

const struct protocol turnkeep_protocol = {greet, begin_game, add_action, check_reply};
