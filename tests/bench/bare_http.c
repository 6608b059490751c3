// The least that libuv and llhttp can do: one fixed reply to every request, on loopback.
//
//     bare-http REPLY_SIZE
#include <llhttp.h>
#include <signal.h>
#include <stdio.h>
#include <uv.h>

#include "common/base/buffer.h"
#include "common/base/memory.h"

enum {
    BACKLOG = 4096,
    READ_SIZE = 64 * 1024
};

struct peer {
    uv_tcp_t socket;
    llhttp_t parser;
};

static struct buffer reply;

static int on_request(llhttp_t *parser)
{
    uv_stream_t *stream = (uv_stream_t *)&CONTAINER_OF(parser, struct peer, parser)->socket;
    uv_buf_t whole = {.base = reply.data, .len = reply.size};
    return uv_try_write(stream, &whole, 1) == (int)reply.size ? 0 : -1;
}

static void lend_buffer(uv_handle_t *handle, size_t suggested, uv_buf_t *buffer)
{
    static char input[READ_SIZE];
    (void)handle;
    (void)suggested;
    *buffer = uv_buf_init(input, sizeof input);
}

static void free_peer(uv_handle_t *handle)
{
    free(handle);
}

static void on_read(uv_stream_t *stream, ssize_t size, const uv_buf_t *buffer)
{
    llhttp_t *parser = &((struct peer *)stream)->parser;
    if (size < 0 || llhttp_execute(parser, buffer->base, (size_t)size) != HPE_OK)
        uv_close((uv_handle_t *)stream, free_peer);
}

static void on_connection(uv_stream_t *listener, int status)
{
    static const llhttp_settings_t callbacks = {.on_message_complete = on_request};
    if (status < 0)
        return;
    struct peer *peer = memory_zeroed(sizeof *peer);
    llhttp_init(&peer->parser, HTTP_REQUEST, &callbacks);
    uv_tcp_init(listener->loop, &peer->socket);
    uv_accept(listener, (uv_stream_t *)&peer->socket);
    uv_tcp_nodelay(&peer->socket, 1);
    uv_read_start((uv_stream_t *)&peer->socket, lend_buffer, on_read);
}

int main(int argc, char **argv)
{
    int size = argc == 2 ? (int)strtol(argv[1], NULL, 10) : 0;
    buffer_printf(&reply, "HTTP/1.1 200 OK\r\nContent-Length: %d\r\n\r\n%*s", size, size, "");
    signal(SIGPIPE, SIG_IGN);
    uv_tcp_t listener;
    struct sockaddr_in address;
    uv_ip4_addr("127.0.0.1", 0, &address);
    uv_tcp_init(uv_default_loop(), &listener);
    if (uv_tcp_bind(&listener, (struct sockaddr *)&address, 0) != 0 ||
        uv_listen((uv_stream_t *)&listener, BACKLOG, on_connection) != 0)
        return 1;
    uv_tcp_getsockname(&listener, (struct sockaddr *)&address, &(int){sizeof address});
    printf("http://127.0.0.1:%d\n", ntohs(address.sin_port));
    fflush(stdout);
    return uv_run(uv_default_loop(), UV_RUN_DEFAULT);
}
