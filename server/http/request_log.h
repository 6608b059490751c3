// One line a request, on standard output. Nothing in it is a caller's own text, so it can hold no
// secret and forge no line.
#pragma once

#include "server/http/http.h"

enum {
    REQUEST_ID_SIZE = 17
};

// What the server knows of an exchange, apart from the handler's notes.
struct visit {
    uint64_t began;     // uv_hrtime
    const char *method; // as it was sent, or NULL if the head could not be read
    const char *error;  // a refusal's code
    bool has_waited;    // on purpose, so its time says nothing of the server
    char id[REQUEST_ID_SIZE];
};

struct request_log *request_log_open(struct runtime *runtime, bool as_json);
void request_log_close(struct request_log *log);

void request_log_add(struct request_log *log, const struct exchange *exchange,
                     const struct visit *visit, int status, size_t size, int64_t microseconds);
int64_t request_log_lines_lost(const struct request_log *log);
