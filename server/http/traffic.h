// Each request's id, its line in the log, and its place in the metrics. None of it costs a request
// a system call, a lock or an allocation.
#pragma once

#include "server/http/request_log.h"

struct traffic *traffic_start(struct runtime *runtime, const struct settings *settings);
void traffic_close(struct traffic *traffic);

void traffic_begin(struct traffic *traffic, struct visit *visit);
void traffic_record(struct traffic *traffic, const struct exchange *exchange,
                    const struct visit *visit, int status, size_t size);
void traffic_write_metrics(const struct traffic *traffic, struct buffer *out);
