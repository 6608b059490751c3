// Counts of what the server has done. Only the loop touches them, so they are plain numbers.
#pragma once

#include <stdint.h>

#include "common/base/buffer.h"
#include "server/runtime/list.h"

enum {
    BUCKET_COUNT = 13
};

// The buckets' upper bounds, and how many of the counted units make one that is shown.
struct scale {
    int64_t bounds[BUCKET_COUNT]; // a 0 ends them early
    double divisor;
};
extern const struct scale microseconds_scale;
extern const struct scale batch_scale;

struct histogram {
    int64_t counts[BUCKET_COUNT + 1];
    int64_t sum;
};
void histogram_add(struct histogram *histogram, const struct scale *scale, int64_t value);

struct queue_metrics {
    struct list link;
    const char *name;
    int length;
    int limit;
    int64_t refused;
};

struct metrics {
    int64_t started_at;
    struct list queues;
    struct histogram commit_sizes;
    struct histogram commit_times;
    int64_t commits_failed;
    bool makes_backups;
    int64_t backed_up_at; // 0 for never
    int64_t backups_failed;
};

// Prometheus's text format. `labels` is as between the braces, or "".
void metric_declare(struct buffer *out, const char *name, const char *type, const char *help);
void metric_write(struct buffer *out, const char *name, const char *labels, double value);
void metric_write_histogram(struct buffer *out, const char *name, const char *labels,
                            const struct histogram *histogram, const struct scale *scale);
// Declares and writes one with no labels. It is a counter if its name ends with _total.
void metric_write_single(struct buffer *out, const char *name, const char *help, double value);

// All of the above struct, and the process's own.
void metrics_write(struct buffer *out, const struct metrics *metrics);
