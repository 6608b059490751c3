// boardgame.io's protocol: Socket.IO events in WebSocket frames. As with Turnkeep, one connection
// plays both seats, and so gets one reply for each action.
#include <stdio.h>

#include "server/runtime/text.h"
#include "tests/bench/load/load.h"

#define NAMESPACE "/ataxx,"
#define EVENT "42" NAMESPACE

enum {
    FINAL_TEXT_FRAME = 0x81,
    MASKED = 0x80,
    SIZE_IN_TWO_BYTES = 126
};

// A mask of zeros leaves the text as it is.
static void append_frame(struct buffer *out, struct bytes text)
{
    bool is_long = text.size >= SIZE_IN_TWO_BYTES;
    uint8_t head[] = {FINAL_TEXT_FRAME,
                      (uint8_t)(MASKED | (is_long ? SIZE_IN_TWO_BYTES : text.size)),
                      (uint8_t)(text.size >> 8), (uint8_t)text.size};
    buffer_append(out, head, is_long ? 4 : 2);
    buffer_append(out, (char[4]){0}, 4);
    buffer_append(out, text.data, text.size);
}

static void send_frame(const struct player *player, const char *text)
{
    struct buffer frame = {0};
    append_frame(&frame, text_bytes(text));
    player_send(player, buffer_bytes(&frame));
    buffer_free(&frame);
}

static void drop_input(struct player *player, size_t size)
{
    player->input.size -= size;
    memmove(player->input.data, player->input.data + size, player->input.size);
}

// NULL unless a frame is whole. Answers pings.
static const char *take_frame(struct player *player)
{
    static struct buffer text;
    const uint8_t *head = (const uint8_t *)player->input.data;
    size_t head_size = player->input.size >= 2 && head[1] == SIZE_IN_TWO_BYTES ? 4 : 2;
    if (player->input.size < head_size)
        return NULL;
    require(head[0] == FINAL_TEXT_FRAME && head[1] <= SIZE_IN_TWO_BYTES, "an unexpected frame");
    size_t size = head_size == 4 ? (size_t)(head[2] << 8 | head[3]) : head[1];
    if (player->input.size < head_size + size)
        return NULL;
    text.size = 0;
    buffer_append(&text, head + head_size, size);
    drop_input(player, head_size + size);
    if (text_equal(buffer_text(&text), "2"))
        send_frame(player, "3");
    return buffer_text(&text);
}

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

static enum verdict check_reply(struct player *player, int version)
{
    for (const char *text; (text = take_frame(player));) {
        if (starts_with(text, EVENT "[\"update\"") || starts_with(text, EVENT "[\"sync\"")) {
            require_version(text, "\"_stateID\":", version);
            return REPLY_RIGHT;
        }
    }
    return REPLY_PARTIAL;
}

static void expect_frame(struct player *player, const char *start)
{
    const char *text;
    while (!(text = take_frame(player)))
        player_receive(player);
    require(starts_with(text, start), text);
}

static void greet(const struct plan *plan, struct player *player)
{
    (void)plan;
    player_send(player, text_bytes("GET /socket.io/?EIO=4&transport=websocket HTTP/1.1\r\n"
                                   "Host: localhost\r\nConnection: Upgrade\r\n"
                                   "Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
                                   "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"));
    const char *blank;
    while (!(blank = strstr(buffer_text(&player->input), "\r\n\r\n")))
        player_receive(player);
    drop_input(player, (size_t)(blank + 4 - player->input.data));
    expect_frame(player, "0{");
    send_frame(player, "40" NAMESPACE);
    expect_frame(player, "40" NAMESPACE);
}

static void add_event(struct player *player, struct buffer *event, bool counts)
{
    append_frame(&player->script, buffer_bytes(event));
    player_add_step(player, player->version, counts);
    buffer_free(event);
}

// The first sync makes the match, before the run. The second enters its room.
static void begin_game(const struct plan *plan, struct player *player, const char *seed)
{
    (void)plan;
    struct buffer event = {0};
    TEXT_COPY(player->game, seed);
    player->version = 0;
    buffer_printf(&event, EVENT "[\"sync\",\"%s\",\"0\",null,%d]", player->game, SEATS);
    send_frame(player, buffer_text(&event));
    while (check_reply(player, 0) == REPLY_PARTIAL)
        player_receive(player);
    add_event(player, &event, false);
}

static void add_action(const struct plan *plan, struct player *player, int seat, const char *action)
{
    (void)plan;
    struct buffer event = {0};
    buffer_printf(&event,
                  EVENT "[\"update\",{\"type\":\"MAKE_MOVE\",\"payload\":{\"type\":\"play\","
                        "\"args\":[%s],\"playerID\":\"%d\"}},%d,\"%s\",\"%d\"]",
                  action, seat, player->version++, player->game, seat);
    add_event(player, &event, true);
}

const struct protocol peer_protocol = {greet, begin_game, add_action, check_reply};
