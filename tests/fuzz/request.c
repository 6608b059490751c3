// Request handling, from the socket to the database and back.
#include "tests/fuzz/request.h"

#include <stdio.h>

#include "server/runtime/text.h"
#include "tests/fuzz/local_server.h"

enum {
    // A new database takes as long as some hundred requests.
    INPUTS_PER_DATABASE = 200,
    MEANING_SIZE = 128
};

static const char marks[] = "ATUGO";
static char meanings[sizeof marks][MEANING_SIZE] = {LOCAL_ADMIN_TOKEN};

static char *meaning_of(char mark)
{
    const char *found = mark ? strchr(marks, mark) : NULL;
    return found ? meanings[found - marks] : NULL;
}

static void expand(struct bytes input, size_t body_size, struct buffer *out)
{
    for (size_t i = 0; i < input.size; i++) {
        char mark = input.data[i] == '$' && i + 1 < input.size ? input.data[i + 1] : '\0';
        if (mark == 'L')
            buffer_append_int(out, (long long)body_size);
        else if (meaning_of(mark))
            buffer_append_text(out, meaning_of(mark));
        else
            buffer_append_char(out, input.data[i]);
        i += mark == 'L' || meaning_of(mark);
    }
}

static void send_input(struct bytes input, struct buffer *reply)
{
    const char *blank = input.size ? memmem(input.data, input.size, "\r\n\r\n", 4) : NULL;
    size_t head_size = blank ? (size_t)(blank - input.data) + 4 : input.size;
    struct buffer body = {0};
    struct buffer whole = {0};
    if (blank)
        expand((struct bytes){blank + 4, input.size - head_size}, 0, &body);
    expand((struct bytes){input.data, head_size}, body.size, &whole);
    buffer_append(&whole, body.data, body.size);
    local_server_exchange(buffer_bytes(&whole), reply);
    buffer_free(&whole);
    buffer_free(&body);
}

static void remember(char mark, struct buffer *reply, const char *before)
{
    const char *found = strstr(buffer_text(reply), before);
    fuzz_require(found, buffer_text(reply));
    found += strlen(before);
    snprintf(meaning_of(mark), MEANING_SIZE, "%.*s", (int)strcspn(found, "\""), found);
}

static void post(const char *path, const char *headers, const char *body, struct buffer *reply)
{
    struct buffer input = {0};
    buffer_printf(&input, "POST /api/v1%s HTTP/1.0\r\n%sContent-Length: $L\r\n\r\n%s", path,
                  headers, body);
    reply->size = 0;
    send_input(buffer_bytes(&input), reply);
    buffer_free(&input);
}

static void set_up(void)
{
    static const char as_player[] = "Authorization: Bearer $T\r\n";
    struct buffer reply = {0};
    local_server_reset();
    post("/guests", "", "{\"name\":\"fuzz\"}", &reply);
    remember('T', &reply, "\"token\":\"");
    remember('U', &reply, "\"id\":\"");
    post("/games", as_player,
         "{\"ruleset\":\"bids\",\"seats\":[{\"kind\":\"me\"},{\"kind\":\"me\"}]}", &reply);
    remember('G', &reply, "\"id\":\"");
    post("/games", as_player,
         "{\"ruleset\":\"bids\",\"seats\":[{\"kind\":\"me\"},{\"kind\":\"open\"}]}", &reply);
    remember('O', &reply, "\"id\":\"");
    buffer_free(&reply);
}

static void run(struct bytes input)
{
    static int inputs;
    if (inputs++ % INPUTS_PER_DATABASE == 0)
        set_up();
    struct buffer reply = {0};
    send_input(input, &reply);
    const char *text = buffer_text(&reply);
    fuzz_require(reply.size == 0 || strncmp(text, "HTTP/1.1 ", strlen("HTTP/1.1 ")) == 0,
                 "a reply is HTTP");
    fuzz_require(strncmp(text, "HTTP/1.1 500", strlen("HTTP/1.1 500")) != 0, text);
    fuzz_require(!strstr(text, "\"code\":\"storeFailed\""), text);
    // A player who has logged out, or is gone, would leave the next inputs nothing to reach.
    if (strncmp(text, "HTTP/1.1 204", strlen("HTTP/1.1 204")) == 0 &&
        (memmem(input.data, input.size, "/me ", 4) ||
         memmem(input.data, input.size, "/current", 8)))
        inputs = 0;
    buffer_free(&reply);
}

FUZZ_TARGET(request, request_make_seeds, run)
