#include "server/notify/outcomes.h"

#include <sodium.h>
#include <stdio.h>

#include "common/base/memory.h"
#include "server/runtime/text.h"

enum {
    JITTER_SHARE = 10 // so that those who failed together do not all come back together
};

int64_t retry_after_parse(const char *value, int64_t now)
{
    if (value[0] && value[strspn(value, "0123456789.")] == '\0') {
        double wait = strtod(value, NULL) * SECOND;
        return wait < (double)DAY ? (int64_t)wait : DAY;
    }
    int64_t date = curl_getdate(value, NULL);
    return date > now / SECOND ? time_min(date, (now + DAY) / SECOND) * SECOND - now : 0;
}

static int64_t back_off(int earlier_failures)
{
    static const int64_t waits[] = {5 * SECOND,  30 * SECOND, 2 * MINUTE, 10 * MINUTE,
                                    30 * MINUTE, HOUR,        3 * HOUR};
    size_t step = (size_t)earlier_failures;
    int64_t wait = waits[step < COUNT_OF(waits) ? step : COUNT_OF(waits) - 1];
    return wait - randombytes_uniform((uint32_t)(wait / JITTER_SHARE));
}

// The player is not told more, since the rest is about the host's mail server.
static enum delivery_outcome judge_mail(struct delivery *delivery, const struct reply *reply)
{
    if (reply->code == CURLE_OK)
        return DELIVERY_SENT;
    if (smtp_refusal_is_final(&reply->refusal)) {
        snprintf(delivery->error, sizeof delivery->error, "The mail server refused it (%.3s).",
                 reply->refusal.text);
        return DELIVERY_REFUSED;
    }
    TEXT_COPY(delivery->error, "The mail server could not take it.");
    return DELIVERY_FAILED;
}

static enum delivery_outcome judge_status(enum channel_kind kind, long status)
{
    // So they answer for a webhook that has been deleted, or a subscription that has expired.
    bool means_gone_by_404 =
        kind == CHANNEL_DISCORD || kind == CHANNEL_SLACK || kind == CHANNEL_PUSH;
    if (status == 410 || (status == 404 && means_gone_by_404))
        return DELIVERY_GONE;
    // Someone's own receiver may be mended, whatever it answers now.
    if (kind == CHANNEL_WEBHOOK || status == 408 || status == 429 || status >= 500)
        return DELIVERY_FAILED;
    return DELIVERY_REFUSED;
}

// Nothing of a reply but its status is passed on, so a channel cannot be used to read a page.
static enum delivery_outcome judge_web(struct delivery *delivery, const struct reply *reply)
{
    if (reply->unsealable) {
        TEXT_COPY(delivery->error, "A stored key is damaged.");
        return DELIVERY_REFUSED;
    }
    if (reply->forbidden) {
        TEXT_COPY(delivery->error, "That address is private, and this server may not reach it.");
        return DELIVERY_REFUSED;
    }
    if (reply->status < 200) {
        snprintf(delivery->error, sizeof delivery->error, "%s.",
                 reply->cut_short ? "The receiver took too long" : curl_easy_strerror(reply->code));
        return DELIVERY_FAILED;
    }
    if (reply->status < 300)
        return DELIVERY_SENT;
    enum delivery_outcome outcome = judge_status(delivery->channel.kind, reply->status);
    const char *remark = reply->status < 400 ? ", and redirects are not followed" : "";
    snprintf(delivery->error, sizeof delivery->error, "The receiver answered %ld%s.", reply->status,
             outcome == DELIVERY_GONE ? ", so this channel's notices were turned off" : remark);
    return outcome;
}

// ntfy sends no Retry-After. Its limits are one message in five seconds, and so many a day.
static int64_t pause_for(const struct receiving_host *host, const struct reply *reply)
{
    if (reply->retry_after > 0)
        return reply->retry_after;
    return time_min(back_off(host->refusals + 1), HOUR);
}

void delivery_judge(struct delivery *delivery, const struct reply *reply, int64_t now)
{
    delivery->outcome = delivery->channel.kind == CHANNEL_EMAIL ? judge_mail(delivery, reply)
                                                                : judge_web(delivery, reply);
    delivery->held_until = now + reply->retry_after;
    delivery->retry_at = time_max(delivery->held_until, now + back_off(delivery->channel.failures));
    if (delivery->host.name[0] && reply->status == 429 && !reply->limits_only_url)
        delivery->host.paused_until = now + pause_for(&delivery->host, reply);
}
