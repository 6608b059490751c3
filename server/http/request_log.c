#include "server/http/request_log.h"

#include <unistd.h>

#include "common/base/memory.h"
#include "server/runtime/log.h"
#include "server/runtime/outlet.h"
#include "server/runtime/text.h"

enum {
    FLUSH_DELAY_MS = 20,
    FLUSH_SIZE = 64 * 1024
};

struct request_log {
    uv_timer_t timer;
    struct runtime *runtime;
    struct outlet *outlet;
    bool as_json;
    bool told_of_loss;
    struct buffer lines;
    int64_t second; // that `time` shows
    char time[TIME_TEXT_SIZE];
};

static void flush(uv_timer_t *timer)
{
    struct request_log *log = CONTAINER_OF(timer, struct request_log, timer);
    uv_timer_stop(timer);
    outlet_send(log->outlet, buffer_bytes(&log->lines));
    log->lines.size = 0;
    if (!log->told_of_loss && outlet_lines_lost(log->outlet) > 0) {
        log->told_of_loss = true;
        log_line("Standard output is not taking the request log, so lines are being dropped.");
    }
}

struct request_log *request_log_open(struct runtime *runtime, bool as_json)
{
    struct request_log *log = memory_zeroed(sizeof *log);
    log->runtime = runtime;
    log->outlet = outlet_open(STDOUT_FILENO);
    log->as_json = as_json;
    log->second = -1;
    uv_timer_init(&runtime->loop, &log->timer);
    return log;
}

static void free_log(uv_handle_t *timer)
{
    free(CONTAINER_OF(timer, struct request_log, timer));
}

void request_log_close(struct request_log *log)
{
    flush(&log->timer);
    outlet_close(log->outlet);
    buffer_free(&log->lines);
    uv_close((uv_handle_t *)&log->timer, free_log);
}

int64_t request_log_lines_lost(const struct request_log *log)
{
    return outlet_lines_lost(log->outlet);
}

static void append_thousandths(struct buffer *out, int64_t value)
{
    char digits[] = {'.', (char)('0' + value / 100 % 10), (char)('0' + value / 10 % 10),
                     (char)('0' + value % 10)};
    buffer_append(out, digits, sizeof digits);
}

// The calendar takes a lock, so it is asked once a second.
static void append_time(struct request_log *log)
{
    int64_t now = runtime_now(log->runtime);
    if (now / SECOND != log->second) {
        log->second = now / SECOND;
        time_write(now, log->time);
    }
    buffer_append(&log->lines, log->time, strlen("0000-00-00T00:00:00"));
    append_thousandths(&log->lines, now);
    buffer_append_char(&log->lines, 'Z');
}

static inline void append_key(struct request_log *log, const char *key)
{
    size_t length = strlen(key);
    char *at = buffer_reserve(&log->lines, length + 4);
    if (log->as_json)
        at = put_bytes(put_bytes(put_bytes(at, ",\"", 2), key, length), "\":", 2);
    else
        at = put_bytes(put_bytes(put_bytes(at, " ", 1), key, length), "=", 1);
    buffer_extend_to(&log->lines, at);
}

static inline void append_quote(struct request_log *log)
{
    if (log->as_json)
        buffer_append_char(&log->lines, '"');
}

static inline void append_word(struct request_log *log, const char *key, const char *word)
{
    if (!word || !word[0])
        return;
    append_key(log, key);
    append_quote(log);
    buffer_append_text(&log->lines, word);
    append_quote(log);
}

// The route's pattern, with only the parts filled in that the server has found to be its own.
static void append_path(struct request_log *log, const struct exchange_notes *notes)
{
    static const char game[] = "/games/{id}";
    struct buffer *out = &log->lines;
    const char *rest = notes->file ? notes->file : notes->route;
    append_key(log, "path");
    append_quote(log);
    if (notes->prefix)
        buffer_append_text(out, notes->prefix);
    const char *found = notes->game_id[0] ? strstr(rest, game) : NULL;
    if (found) {
        buffer_append(out, rest, (size_t)(found - rest) + strlen("/games/"));
        buffer_append_text(out, notes->game_id);
        rest = found + strlen(game);
    }
    buffer_append_text(out, rest);
    append_quote(log);
}

void request_log_add(struct request_log *log, const struct exchange *exchange,
                     const struct visit *visit, int status, size_t size, int64_t microseconds)
{
    struct buffer *out = &log->lines;
    if (out->size == 0)
        uv_timer_start(&log->timer, flush, FLUSH_DELAY_MS, 0);
    buffer_append_text(out, log->as_json ? "{\"time\":\"" : "time=");
    append_time(log);
    append_quote(log);
    append_word(log, "id", visit->id);
    append_word(log, "address", exchange->peer);
    append_word(log, "method", visit->method);
    append_path(log, &exchange->notes);
    append_key(log, "status");
    buffer_append_int(out, status);
    append_key(log, "ms");
    buffer_append_int(out, microseconds / 1000);
    append_thousandths(out, microseconds);
    append_key(log, "bytes");
    buffer_append_int(out, (long long)size);
    append_word(log, "user", exchange->notes.user_id);
    append_word(log, "error", visit->error);
    buffer_append_text(out, log->as_json ? "}\n" : "\n");
    if (out->size >= FLUSH_SIZE)
        flush(&log->timer);
}
