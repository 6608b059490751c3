#pragma once

// One line on standard error, from any thread. Control characters are replaced, so that nobody's
// text can forge a line.
__attribute__((format(printf, 1, 2))) void log_line(const char *format, ...);
