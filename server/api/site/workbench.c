#include "server/api/site/workbench.h"

#include <pthread.h>
#include <strings.h>

#include "common/base/utf8.h"
#include "common/rulesets.h"
#include "server/api/routes.h"
#include "server/play/catalogue.h"
#include "server/runtime/log.h"

enum {
    PRINTS_KEPT = 100,
    PRINT_BYTES_MAX = 1000
};

static struct workbench {
    const char *id;
    const struct ruleset *ruleset;
    pthread_t loop_thread;
    char *prints[PRINTS_KEPT];
    size_t print_count;
    struct error load_fault; // it is shown before any of play

    pthread_mutex_t lock; // for the next
    char play_fault[ERROR_DETAIL_SIZE];
} workbench = {.lock = PTHREAD_MUTEX_INITIALIZER};

static void note_fault(const char *cause)
{
    pthread_mutex_lock(&workbench.lock);
    TEXT_COPY(workbench.play_fault, cause);
    pthread_mutex_unlock(&workbench.lock);
}

static void copy_fault(char cause[ERROR_DETAIL_SIZE])
{
    pthread_mutex_lock(&workbench.lock);
    text_copy(cause, ERROR_DETAIL_SIZE, workbench.play_fault);
    pthread_mutex_unlock(&workbench.lock);
}

void workbench_open(struct api *api, const char *id)
{
    api->workbench = &workbench;
    workbench.id = id;
    workbench.loop_thread = pthread_self();
    rulesets_claim(id);
    rules_watch_failures(note_fault);
}

void workbench_close(struct api *api)
{
    api->workbench = NULL;
    for (int i = 0; i < PRINTS_KEPT; i++)
        free(workbench.prints[i]);
}

void workbench_take(struct api *api, const struct ruleset *ruleset, const struct error *error)
{
    workbench.load_fault = ruleset ? (struct error){0} : *error;
    if (!ruleset || ruleset == workbench.ruleset)
        return;
    note_fault("");
    workbench.ruleset = ruleset;
    catalogue_offer(play_catalogue(api->play), ruleset);
}

// What bots' searches print, on other threads, would bury the rest.
void workbench_print(const char *line)
{
    if (!pthread_equal(pthread_self(), workbench.loop_thread))
        return;
    char **kept = &workbench.prints[workbench.print_count++ % PRINTS_KEPT];
    free(*kept);
    *kept = memory_copy_text(line);
    (*kept)[utf8_sound_size(line, strnlen(line, PRINT_BYTES_MAX))] = '\0';
    log_line("print: %s", *kept);
}

const struct ruleset *workbench_ruleset(const struct api *api)
{
    return api->workbench ? workbench.ruleset : NULL;
}

static bool names_loopback(const char *host)
{
    static const char *const names[] = {"127.0.0.1", "[::1]", "localhost"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        size_t size = strlen(names[i]);
        if (strncasecmp(host, names[i], size) == 0 && (!host[size] || host[size] == ':'))
            return true;
    }
    return false;
}

// Any site can point its own name at loopback, and its page is then of this server's origin.
bool workbench_refuse_other_host(const struct api *api, struct exchange *exchange)
{
    const char *host = api->workbench ? http_header(exchange, "host") : NULL;
    if (!host || names_loopback(host))
        return false;
    struct error error;
    error_format(&error, ERROR_FOREIGN_ORIGIN,
                 "`turnkeep game dev` answers only as localhost, 127.0.0.1 or [::1].");
    http_refuse(exchange, &error);
    return true;
}

void workbench_write_session(const struct api *api, struct json_writer *json)
{
    if (!api->workbench)
        return;
    json_field_object(json, "dev");
    json_field_string(json, "ruleset", workbench.id);
    json_object_end(json);
}

void workbench_explain(const struct api *api, struct error *error)
{
    if (api->workbench && rules_have_failed(error))
        copy_fault(error->detail);
}

static bool get_workbench(struct call *call)
{
    if (!call->api->workbench)
        return call_fail(call, ERROR_NOT_FOUND, "Only `turnkeep game dev` has this route.");
    char play_fault[ERROR_DETAIL_SIZE];
    copy_fault(play_fault);
    struct json_writer json = api_begin_json(call->api);
    json_object_begin(&json);
    json_field_int(&json, "version", workbench.ruleset ? workbench.ruleset->version : 0);
    json_field_string(&json, "error",
                      workbench.load_fault.kind ? workbench.load_fault.detail
                                                : text_or_null(play_fault));
    json_field_array(&json, "prints");
    for (size_t i = 0; i < PRINTS_KEPT; i++) {
        const char *line = workbench.prints[(workbench.print_count + i) % PRINTS_KEPT];
        if (line)
            json_string(&json, line);
    }
    json_array_end(&json);
    json_object_end(&json);
    return call_reply_json(call, 200, &json);
}

const struct route workbench_routes[] = {
    {"GET", "/dev", ACCESS_ANYONE, .handle = get_workbench},
    {0},
};
