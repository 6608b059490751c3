// Each request's id, its line in the log, and its place in the metrics. None of it costs a request
// a system call, a lock or an allocation.
#pragma once

#include "server/http/http.h"

enum {
    REQUEST_ID_SIZE = 17
};

// What this module knows of an exchange, apart from the handler's notes.
struct visit {
    uint64_t began;     // uv_hrtime
    const char *method; // as it was sent, or NULL if the head could not be read
    const char *error;  // a refusal's code
    bool has_waited;    // on purpose, so its time says nothing of the server
    char id[REQUEST_ID_SIZE];
};

struct traffic *traffic_start(struct runtime *runtime, const struct settings *settings);
void traffic_close(struct traffic *traffic);

void traffic_begin(struct traffic *traffic, struct visit *visit);
void traffic_record(struct traffic *traffic, const struct exchange *exchange,
                    const struct visit *visit, int status, size_t size);
void traffic_write_metrics(const struct traffic *traffic, struct buffer *out);
