// turnkeep serve: reads the settings, starts each layer, and stops them in reverse on a signal.
#include "server/cli/serve.h"

#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>

#include "server/cli/setting_flags.h"
#include "server/notify/notify.h"
#include "server/runtime/log.h"
#include "server/store/whole/backups.h"

enum {
    DRAIN_TIME_LIMIT_MS = 10000
};

struct stopper {
    uv_signal_t signals[2];
    uv_timer_t timer; // for the delay, and then for the time limit
    int64_t delay_seconds;
    struct runtime *runtime;
    struct http_server *http;
    struct api *api;
};

static void prepare_process(void)
{
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    // The usual limit of 1,024 descriptors is too few for the streams.
    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) == 0) {
        files.rlim_cur = files.rlim_max;
        setrlimit(RLIMIT_NOFILE, &files);
    }
}

static void cut_off(uv_timer_t *timer)
{
    http_cut_off(((struct stopper *)timer->data)->http);
}

static void drain(uv_timer_t *timer)
{
    struct stopper *stopper = timer->data;
    stopper->runtime->stopping = true;
    http_drain(stopper->http);
    api_drain(stopper->api);
    uv_timer_start(timer, cut_off, DRAIN_TIME_LIMIT_MS, 0);
}

// Each signal skips one wait: first for the load balancer, then for slow peers.
static void on_signal(uv_signal_t *handle, int number)
{
    (void)number;
    struct stopper *stopper = handle->data;
    if (stopper->runtime->stopping)
        http_cut_off(stopper->http);
    else if (stopper->runtime->leaving || stopper->delay_seconds == 0)
        drain(&stopper->timer);
    else
        uv_timer_start(&stopper->timer, drain, (uint64_t)stopper->delay_seconds * 1000, 0);
    stopper->runtime->leaving = true;
}

static void greet(const struct settings *settings, const char *url)
{
    struct buffer text = {0};
    struct buffer json = {0};
    buffer_printf(&text, "Turnkeep is at %s", url);
    log_write_json(&json, buffer_text(&text));
    buffer_append_char(&text, '\n');
    fputs(buffer_text(settings_log_as_json(settings) ? &json : &text), stdout);
    fflush(stdout);
    buffer_free(&text);
    buffer_free(&json);
}

static void serve_until_stopped(struct stopper *stopper, const struct settings *settings)
{
    static const int numbers[] = {SIGTERM, SIGINT};
    struct runtime *runtime = stopper->runtime;
    uv_timer_init(&runtime->loop, &stopper->timer);
    stopper->timer.data = stopper;
    for (int i = 0; i < 2; i++) {
        uv_signal_init(&runtime->loop, &stopper->signals[i]);
        stopper->signals[i].data = stopper;
        uv_signal_start(&stopper->signals[i], on_signal, numbers[i]);
    }
    greet(settings, http_url(stopper->http));
    while (!runtime->stopping || runtime->busy > 0 || !http_is_drained(stopper->http))
        uv_run(&runtime->loop, UV_RUN_ONCE);
    uv_close((uv_handle_t *)&stopper->timer, NULL);
    for (int i = 0; i < 2; i++)
        uv_close((uv_handle_t *)&stopper->signals[i], NULL);
}

static bool serve(const struct settings *settings, const struct companion *companion,
                  struct error *error)
{
    struct runtime runtime;
    struct stopper stopper = {.runtime = &runtime,
                              .delay_seconds = settings->server_stop_delay_seconds};
    runtime_init(&runtime, settings->testing_fake_clock);
    struct store *store = store_open(&runtime, settings->store_db, error);
    if (!store)
        goto close_runtime;
    store_refresh_names(store, &runtime);
    struct push_identity *identity = push_identity_load(&runtime, store, error);
    if (!identity)
        goto close_store;
    struct play *play = play_start(&runtime, settings, store, error);
    if (!play)
        goto free_identity;
    struct backups *backups = backups_start(&runtime, settings, error);
    if (!backups)
        goto close_play;
    stopper.api = api_start(&runtime, settings, store, play, push_identity_public_key(identity));
    stopper.http = http_start(&runtime, settings, api_application(stopper.api), error);
    if (stopper.http) {
        struct notify *notify =
            notify_start(&runtime, settings, store, play, identity, http_url(stopper.http));
        if (companion)
            companion->start(companion->context, &runtime, stopper.api);
        serve_until_stopped(&stopper, settings);
        if (companion)
            companion->stop(companion->context);
        notify_close(notify);
        http_close(stopper.http);
    }
    api_close(stopper.api);
    backups_close(backups);
close_play:
    runtime.stopping = true;
    play_close(play);
free_identity:
    push_identity_free(identity);
close_store:
    store_close(store);
close_runtime:
    runtime_close(&runtime);
    return stopper.http != NULL;
}

int serve_with(const struct settings *settings, const struct companion *companion)
{
    struct error error;
    int code = EXIT_DONE;
    prepare_process();
    log_start(settings_log_as_json(settings));
    if (!notify_check_settings(settings, &error))
        code = EXIT_WRONG_CALL;
    else if (!serve(settings, companion, &error))
        code = error.kind == ERROR_INVALID_FIELD ? EXIT_WRONG_CALL : EXIT_FAILED;
    if (code != EXIT_DONE)
        log_line("%s", error.detail);
    log_stop();
    return code;
}

static int run(const struct arguments *arguments)
{
    struct settings settings;
    int code =
        setting_flags_read(arguments, &settings) ? serve_with(&settings, NULL) : EXIT_WRONG_CALL;
    settings_free(&settings);
    return code;
}

const struct command serve_command = {
    .name = "serve",
    .summary = "Serve the API and the browser client until SIGTERM or Ctrl-C.",
    .flags = {{"listen", "HOST:PORT", "The default is 127.0.0.1:3000. Port 0 picks a free one."},
              DATABASE_FLAGS},
    .run = run,
};
