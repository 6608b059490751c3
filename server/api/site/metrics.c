// GET /metrics, for Prometheus.
#include <stdio.h>
#include <strings.h>

#include "server/api/live/listeners.h"
#include "server/api/routes.h"
#include "server/store/whole/inspection.h"

static void write_totals(struct buffer *out, const struct totals *totals, int64_t now)
{
    metric_declare(out, "turnkeep_games", "gauge", "Games in the database.");
    for (size_t i = 0; i < COUNT_OF(totals->games); i++) {
        char labels[32];
        snprintf(labels, sizeof labels, "status=\"%s\"", game_statuses[i]);
        metric_write(out, "turnkeep_games", labels, (double)totals->games[i]);
    }
    metric_write_single(out, "turnkeep_users", "Accounts and guests.", (double)totals->users);
    metric_write_single(out, "turnkeep_outbox_notices", "Notices that are yet to be sent.",
                        (double)totals->notices);
    metric_write_single(out, "turnkeep_outbox_retried_notices", "Those that have failed before.",
                        (double)totals->notices_retried);
    metric_write_single(out, "turnkeep_outbox_oldest_age_seconds",
                        "How long the oldest has waited.",
                        (double)(now - time_min(totals->oldest_notice_at, now)) / SECOND);
}

static bool reply_with_metrics(struct call *call, const struct totals *totals)
{
    struct api *api = call->api;
    struct buffer out = {0};
    http_write_metrics(call->exchange, &out);
    listeners_write_metrics(api->listeners, &out);
    if (totals)
        write_totals(&out, totals, call_now(call));
    metric_write_single(&out, "turnkeep_games_cached", "Games in memory.",
                        (double)play_count_cached(api->play));
    metric_write_single(&out, "turnkeep_ready", "1 while the database can be written, else 0.",
                        !store_is_failing(api->store));
    metrics_write(&out, &api->runtime->metrics);
    call_reply_file(call, "text/plain; version=0.0.4; charset=utf-8", buffer_bytes(&out));
    buffer_free(&out);
    return true;
}

static bool get_metrics(struct call *call)
{
    struct totals *totals = CALL_STATE(call, struct totals);
    STEPS (&call->steps) {
        // As the server's own work, and not in the caller's share of the readers.
        store_count_totals(
            call->api->store, totals,
            (struct then){.run = steps_resume, .context = steps_expect(&call->steps)});
        TRY(steps_wait(&call->steps));
        // Without the totals if they cannot be read, since that is when the rest is needed most.
        return reply_with_metrics(call, call->steps.has_failed ? NULL : totals);
    }
}

bool metrics_token_opens(const struct call *call)
{
    static const char scheme[] = "Bearer ";
    const char *token = call->api->settings->metrics_token;
    if (call->route->handle != get_metrics || !token[0])
        return false;
    const char *header = http_header(call->exchange, "authorization");
    return header && strncasecmp(header, scheme, strlen(scheme)) == 0 &&
           secrets_equal(header + strlen(scheme) + strspn(header + strlen(scheme), " "), token);
}

const struct route metrics_routes[] = {
    {"GET", "/admin/metrics", ACCESS_ADMIN, get_metrics, .outlasts_store = true},
    {0},
};
