#pragma once

#include <stdbool.h>

#include "common/base/buffer.h"

// One line on standard error, from any thread. Control characters are replaced, so that nobody's
// text can forge a line.
__attribute__((format(printf, 1, 2))) void log_line(const char *format, ...);

// Between these two, a reader who stalls loses lines instead of holding up the caller. Call them
// while no other thread can log.
void log_start(bool as_json);
void log_stop(void);

// Appends {"time", "message"} and a newline.
void log_write_json(struct buffer *out, const char *message);
