#include "server/http/traffic.h"

#include <sodium.h>
#include <stdio.h>

#include "common/base/memory.h"
#include "server/runtime/text.h"

enum {
    SERIES_SLOTS = 1024, // well above the number of routes in the program
    STATUSES_MAX = 24    // likewise
};

struct series {
    const char *method;
    const char *prefix;
    const char *route;
    struct histogram times;
    struct {
        int status;
        int64_t count;
    } replies[STATUSES_MAX];
};

struct traffic {
    struct request_log *log; // NULL if it is off
    uint64_t last_id;
    struct series *series[SERIES_SLOTS]; // by the addresses of the method and the route
};

struct traffic *traffic_start(struct runtime *runtime, const struct settings *settings)
{
    struct traffic *traffic = memory_zeroed(sizeof *traffic);
    randombytes_buf(&traffic->last_id, sizeof traffic->last_id);
    if (settings->log_requests)
        traffic->log = request_log_open(runtime, settings_log_as_json(settings));
    return traffic;
}

void traffic_close(struct traffic *traffic)
{
    if (traffic->log)
        request_log_close(traffic->log);
    for (int i = 0; i < SERIES_SLOTS; i++)
        free(traffic->series[i]);
    free(traffic);
}

void traffic_begin(struct traffic *traffic, struct visit *visit)
{
    *visit = (struct visit){.began = uv_hrtime()};
    // An odd step visits every number once, and makes neighbours easy to tell apart.
    traffic->last_id += UINT64_C(0x9E3779B97F4A7C15);
    put_hex(visit->id, traffic->last_id, REQUEST_ID_SIZE - 1);
}

// Callers cannot make more series by inventing methods.
static const char *common_method(const char *method)
{
    static const char *const methods[] = {"POST",  "GET",    "HEAD",   "PUT",
                                          "PATCH", "DELETE", "OPTIONS"};
    for (size_t i = 0; method && i < COUNT_OF(methods); i++) {
        if (text_equal(methods[i], method))
            return methods[i];
    }
    return "other";
}

// Two tables may each hold a copy of one pattern, but then for different methods.
static struct series *find_series(struct traffic *traffic, const char *method,
                                  const struct exchange_notes *notes)
{
    size_t slot = ((uintptr_t)method * 31 + (uintptr_t)notes->route) % SERIES_SLOTS;
    for (struct series *series; (series = traffic->series[slot]);
         slot = (slot + 1) % SERIES_SLOTS) {
        if (series->method == method && series->route == notes->route)
            return series;
    }
    struct series first = {.method = method, .prefix = notes->prefix, .route = notes->route};
    traffic->series[slot] = memory_copy(&first, sizeof first);
    return traffic->series[slot];
}

void traffic_record(struct traffic *traffic, const struct exchange *exchange,
                    const struct visit *visit, int status, size_t size)
{
    int64_t microseconds = (int64_t)(uv_hrtime() - visit->began) / 1000;
    struct series *series = find_series(traffic, common_method(visit->method), &exchange->notes);
    int i = 0;
    while (i < STATUSES_MAX - 1 && series->replies[i].count && series->replies[i].status != status)
        i++;
    series->replies[i].status = status;
    series->replies[i].count++;
    if (!visit->has_waited)
        histogram_add(&series->times, &microseconds_scale, microseconds);
    if (traffic->log)
        request_log_add(traffic->log, exchange, visit, status, size, microseconds);
}

static void write_labels(struct buffer *labels, const struct series *series)
{
    labels->size = 0;
    buffer_printf(labels, "method=\"%s\",route=\"%s%s\"", series->method,
                  series->prefix ? series->prefix : "", series->route);
}

void traffic_write_metrics(const struct traffic *traffic, struct buffer *out)
{
    struct buffer labels = {0};
    const char *counts = "turnkeep_http_requests_total";
    metric_declare(out, counts, "counter", "Requests that were answered.");
    for (int slot = 0; slot < SERIES_SLOTS; slot++) {
        const struct series *series = traffic->series[slot];
        for (int i = 0; series && i < STATUSES_MAX && series->replies[i].count; i++) {
            write_labels(&labels, series);
            buffer_printf(&labels, ",status=\"%d\"", series->replies[i].status);
            metric_write(out, counts, buffer_text(&labels), (double)series->replies[i].count);
        }
    }
    const char *times = "turnkeep_http_request_duration_seconds";
    metric_declare(out, times, "histogram",
                   "From a request's first byte to its reply, without streams and long polls.");
    for (int slot = 0; slot < SERIES_SLOTS; slot++) {
        const struct series *series = traffic->series[slot];
        if (!series)
            continue;
        write_labels(&labels, series);
        metric_write_histogram(out, times, buffer_text(&labels), &series->times,
                               &microseconds_scale);
    }
    buffer_free(&labels);
    metric_write_single(out, "turnkeep_log_lines_dropped_total",
                        "Lines of the request log that its reader did not take.",
                        traffic->log ? (double)request_log_lines_lost(traffic->log) : 0);
}
