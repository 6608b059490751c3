#include "tests/fuzz/local_server.h"

#include <arpa/inet.h>
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#include "server/api/api.h"
#include "tests/fuzz/target.h"

enum {
    READ_SIZE = 64 * 1024
};

static struct {
    char folder[PATH_MAX];
    char db[PATH_MAX];
    struct settings settings;
    struct runtime runtime;
    struct store *store;
    struct play *play;
    struct api *api;
    struct http_server *http;
} server;

static void stop(void)
{
    server.runtime.stopping = true;
    http_drain(server.http);
    http_cut_off(server.http);
    api_drain(server.api);
    while (server.runtime.busy > 0 || !http_is_drained(server.http))
        uv_run(&server.runtime.loop, UV_RUN_ONCE);
    http_close(server.http);
    api_close(server.api);
    play_close(server.play);
    store_close(server.store);
    runtime_close(&server.runtime);
    settings_free(&server.settings);
    unlink(server.db);
    rmdir(server.folder);
}

void local_server_reset(void)
{
    static char *const environment[] = {
        "TURNKEEP_SERVER_LISTEN=127.0.0.1:0",
        "TURNKEEP_LOG_REQUESTS=off",
        "TURNKEEP_ADMIN_TOKEN=" LOCAL_ADMIN_TOKEN,
        NULL,
    };
    if (server.http)
        stop();
    else
        atexit(stop);
    signal(SIGPIPE, SIG_IGN);
    // In memory if it can be, since syncing would take most of the time.
    snprintf(server.folder, sizeof server.folder, "%s/turnkeep-fuzz-XXXXXX",
             access("/dev/shm", W_OK) == 0 ? "/dev/shm" : P_tmpdir);
    fuzz_require(mkdtemp(server.folder), "there is a folder for the database");
    snprintf(server.db, sizeof server.db, "%s/turnkeep.db", server.folder);

    struct error error = {0};
    settings_init(&server.settings);
    fuzz_require(settings_read_environment(&server.settings, environment, &error) &&
                     settings_check(&server.settings, &error),
                 error.detail);
    runtime_init(&server.runtime, DAY);
    server.store = store_open(&server.runtime, server.db, &error);
    fuzz_require(server.store, error.detail);
    server.play = play_start(&server.runtime, &server.settings, server.store, &error);
    fuzz_require(server.play, error.detail);
    server.api = api_start(&server.runtime, &server.settings, server.store, server.play, "key");
    server.http =
        http_start(&server.runtime, &server.settings, api_application(server.api), &error);
    fuzz_require(server.http, error.detail);
}

static int connect_to_server(void)
{
    long port = strtol(strrchr(http_url(server.http), ':') + 1, NULL, 10);
    struct sockaddr_in address = {.sin_family = AF_INET,
                                  .sin_port = htons((uint16_t)port),
                                  .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    int peer = socket(AF_INET, SOCK_STREAM, 0);
    fuzz_require(connect(peer, (struct sockaddr *)&address, sizeof address) == 0,
                 "the server takes a connection");
    return peer;
}

void local_server_exchange(struct bytes input, struct buffer *output)
{
    int peer = connect_to_server();
    for (bool is_open = true; is_open;) {
        ssize_t sent = input.size ? send(peer, input.data, input.size, MSG_DONTWAIT) : 0;
        if (sent > 0)
            input = (struct bytes){input.data + sent, input.size - (size_t)sent};
        if (input.size == 0)
            shutdown(peer, SHUT_WR);
        uv_run(&server.runtime.loop, server.runtime.busy > 0 ? UV_RUN_ONCE : UV_RUN_NOWAIT);
        ssize_t size = recv(peer, buffer_reserve(output, READ_SIZE), READ_SIZE, MSG_DONTWAIT);
        output->size += size > 0 ? (size_t)size : 0;
        is_open = size > 0 || (size < 0 && (errno == EAGAIN || errno == EINTR));
    }
    close(peer);
}
