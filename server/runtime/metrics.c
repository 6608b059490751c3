#include "server/runtime/metrics.h"

#include <stdio.h>
#include <uv.h>

#include "common/base/memory.h"
#include "server/runtime/times.h"

const struct scale microseconds_scale = {
    {250, 500, 1000, 2500, 5000, 10000, 25000, 50000, 100000, 250000, 500000, 1000000, 5000000},
    1e6};
const struct scale batch_scale = {{1, 2, 4, 8, 16, 32, 64, 128, 256, 512}, 1};

static bool has_bucket(const struct scale *scale, int bucket)
{
    return bucket < BUCKET_COUNT && scale->bounds[bucket] > 0;
}

void histogram_add(struct histogram *histogram, const struct scale *scale, int64_t value)
{
    int bucket = 0;
    while (has_bucket(scale, bucket) && value > scale->bounds[bucket])
        bucket++;
    histogram->counts[bucket]++;
    histogram->sum += value;
}

void metric_declare(struct buffer *out, const char *name, const char *type, const char *help)
{
    buffer_printf(out, "# HELP %s %s\n# TYPE %s %s\n", name, help, name, type);
}

static void write_sample(struct buffer *out, const char *name, const char *suffix,
                         const char *labels, double value)
{
    buffer_printf(out, "%s%s%s%s%s %.15g\n", name, suffix, *labels ? "{" : "", labels,
                  *labels ? "}" : "", value);
}

void metric_write(struct buffer *out, const char *name, const char *labels, double value)
{
    write_sample(out, name, "", labels, value);
}

void metric_write_histogram(struct buffer *out, const char *name, const char *labels,
                            const struct histogram *histogram, const struct scale *scale)
{
    int64_t count = 0;
    for (int bucket = 0; bucket == 0 || has_bucket(scale, bucket - 1); bucket++) {
        char bound[24] = "+Inf";
        if (has_bucket(scale, bucket))
            snprintf(bound, sizeof bound, "%g", (double)scale->bounds[bucket] / scale->divisor);
        count += histogram->counts[bucket];
        buffer_printf(out, "%s_bucket{%s%sle=\"%s\"} %lld\n", name, labels, *labels ? "," : "",
                      bound, (long long)count);
    }
    write_sample(out, name, "_sum", labels, (double)histogram->sum / scale->divisor);
    write_sample(out, name, "_count", labels, (double)count);
}

void metric_write_single(struct buffer *out, const char *name, const char *help, double value)
{
    bool is_counter = strcmp(strrchr(name, '_'), "_total") == 0;
    metric_declare(out, name, is_counter ? "counter" : "gauge", help);
    metric_write(out, name, "", value);
}

static void write_queues(struct buffer *out, const struct metrics *metrics)
{
    static const char *const families[][3] = {
        {"turnkeep_queue_length", "gauge", "Tasks in a queue."},
        {"turnkeep_queue_limit", "gauge", "How many tasks a queue takes."},
        {"turnkeep_queue_refusals_total", "counter", "Tasks that found their queue full."},
    };
    for (size_t i = 0; i < COUNT_OF(families); i++) {
        metric_declare(out, families[i][0], families[i][1], families[i][2]);
        LIST_EACH (link, &metrics->queues) {
            const struct queue_metrics *queue = CONTAINER_OF(link, struct queue_metrics, link);
            int64_t values[] = {queue->length, queue->limit, queue->refused};
            char labels[64];
            snprintf(labels, sizeof labels, "queue=\"%s\"", queue->name);
            metric_write(out, families[i][0], labels, (double)values[i]);
        }
    }
}

static void write_commits(struct buffer *out, const struct metrics *metrics)
{
    const char *sizes = "turnkeep_commit_batch_writes";
    metric_declare(out, sizes, "histogram", "Writes that shared one commit.");
    metric_write_histogram(out, sizes, "", &metrics->commit_sizes, &batch_scale);
    const char *times = "turnkeep_commit_duration_seconds";
    metric_declare(out, times, "histogram",
                   "How long a batch took to write and to reach the disk.");
    metric_write_histogram(out, times, "", &metrics->commit_times, &microseconds_scale);
    metric_write_single(out, "turnkeep_commit_failures_total", "Batches that the database refused.",
                        (double)metrics->commits_failed);
}

static void write_process(struct buffer *out, const struct metrics *metrics)
{
    uv_rusage_t usage = {0};
    size_t resident = 0;
    uv_getrusage(&usage);
    uv_resident_set_memory(&resident);
    metric_write_single(out, "process_cpu_seconds_total", "Processor time used.",
                        (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
                            (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6);
    metric_write_single(out, "process_resident_memory_bytes", "Memory in use.", (double)resident);
    metric_write_single(out, "process_start_time_seconds", "When the server started.",
                        (double)metrics->started_at / SECOND);
    metric_declare(out, "turnkeep_build_info", "gauge", "The release, as a label.");
    metric_write(out, "turnkeep_build_info", "version=\"" TURNKEEP_VERSION "\"", 1);
}

void metrics_write(struct buffer *out, const struct metrics *metrics)
{
    write_commits(out, metrics);
    write_queues(out, metrics);
    // Left out where none is scheduled, so that an alert on its age stays quiet there.
    if (metrics->makes_backups)
        metric_write_single(out, "turnkeep_backup_timestamp_seconds",
                            "When the latest scheduled backup was begun, or 0.",
                            (double)metrics->backed_up_at / SECOND);
    metric_write_single(out, "turnkeep_backup_failures_total", "Scheduled backups that failed.",
                        (double)metrics->backups_failed);
    write_process(out, metrics);
}
