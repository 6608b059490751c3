#include "server/runtime/log.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <unistd.h>

#include "common/base/utf8.h"
#include "server/runtime/outlet.h"
#include "server/runtime/times.h"

// A message is rare, and may be the last before a crash, so it is worth a short wait.
#define PATIENCE (SECOND / 10)

static struct outlet *outlet;
static bool writes_json;

void log_start(bool as_json)
{
    outlet = outlet_open(STDERR_FILENO);
    writes_json = as_json;
}

void log_stop(void)
{
    outlet_close(outlet);
    outlet = NULL;
}

void log_write_json(struct buffer *out, const char *message)
{
    struct json_writer json = {.out = out};
    json_object_begin(&json);
    json_field_time(&json, "time", time_real());
    json_field_string(&json, "message", message);
    json_object_end(&json);
    buffer_append_char(out, '\n');
}

void log_line(const char *format, ...)
{
    char message[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    utf8_mend(message);
    for (char *at = message; *at; at++) {
        if (iscntrl((unsigned char)*at))
            *at = '?';
    }
    struct buffer line = {0};
    if (writes_json)
        log_write_json(&line, message);
    else
        buffer_printf(&line, "turnkeep: %s\n", message);
    if (outlet) {
        outlet_send(outlet, buffer_bytes(&line));
        outlet_wait(outlet, PATIENCE);
    } else {
        fputs(buffer_text(&line), stderr);
    }
    buffer_free(&line);
}
