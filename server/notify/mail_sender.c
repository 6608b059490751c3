// SMTP through libcurl, on threads. Even in its multi interface, libcurl blocks until the server
// has accepted a message, so mail cannot share the loop.
#include "common/base/memory.h"
#include "server/notify/addresses.h"
#include "server/notify/transfer.h"

bool mail_check_settings(const struct settings *settings, struct error *error)
{
    if (!settings->smtp_url[0])
        return true;
    // The URL is not repeated, in case it holds a password.
    if (!url_is_valid(settings->smtp_url, "smtp"))
        return error_set(error, ERROR_INVALID_FIELD,
                         "[smtp] url must be like smtp://mail.example.org:587 or "
                         "smtps://mail.example.org.");
    return mail_address_is_valid(settings->smtp_from) ||
           error_set(error, ERROR_INVALID_FIELD,
                     "[smtp] from must be an address such as turnkeep@example.org, not \"%s\".",
                     settings->smtp_from);
}

static size_t read_body(char *target, size_t size, size_t count, void *context)
{
    struct transfer *transfer = context;
    size_t left = transfer->body.size - transfer->bytes_moved;
    size_t taken = left < size * count ? left : size * count;
    memcpy(target, transfer->body.data + transfer->bytes_moved, taken);
    transfer->bytes_moved += taken;
    return taken;
}

static int is_cancelled(void *context, curl_off_t to_receive, curl_off_t received,
                        curl_off_t to_send, curl_off_t sent)
{
    (void)to_receive;
    (void)received;
    (void)to_send;
    (void)sent;
    return atomic_load(&((struct transfer *)context)->cancelled);
}

static void perform(void *context, int thread, struct task *task)
{
    (void)context;
    (void)thread;
    struct transfer *transfer = CONTAINER_OF(task, struct transfer, task);
    struct curl_slist *recipients = memory_require(curl_slist_append(NULL, transfer->destination));
    curl_easy_setopt(transfer->easy, CURLOPT_MAIL_RCPT, recipients);
    transfer->reply.code = curl_easy_perform(transfer->easy);
    transfer->reply.cut_short = atomic_load(&transfer->cancelled);
    curl_easy_getinfo(transfer->easy, CURLINFO_RESPONSE_CODE, &transfer->reply.status);
    curl_easy_cleanup(transfer->easy);
    transfer->easy = NULL;
    curl_slist_free_all(recipients);
}

static void on_performed(struct task *task)
{
    struct transfer *transfer = CONTAINER_OF(task, struct transfer, task);
    transfer->done(transfer);
}

struct pool *mail_sender_start(struct runtime *runtime)
{
    return pool_start(runtime, (struct pool_config){.name = "mail",
                                                    .threads = MAILS_AT_ONCE,
                                                    .queue_max = MAILS_AT_ONCE,
                                                    .low_priority = true,
                                                    .run = perform});
}

void mail_send(struct pool *sender, const struct settings *settings, struct transfer *transfer)
{
    transfer_prepare(transfer, settings, settings->smtp_url, "smtp,smtps");
    CURL *easy = transfer->easy;
    curl_easy_setopt(easy, CURLOPT_USE_SSL,
                     (long)(settings->smtp_starttls ? CURLUSESSL_ALL : CURLUSESSL_NONE));
    if (settings->smtp_user[0]) {
        curl_easy_setopt(easy, CURLOPT_USERNAME, settings->smtp_user);
        curl_easy_setopt(easy, CURLOPT_PASSWORD, settings->smtp_password);
    }
    curl_easy_setopt(easy, CURLOPT_MAIL_FROM, settings->smtp_from);
    curl_easy_setopt(easy, CURLOPT_UPLOAD, 1L);
    curl_easy_setopt(easy, CURLOPT_READFUNCTION, read_body);
    curl_easy_setopt(easy, CURLOPT_READDATA, transfer);
    curl_easy_setopt(easy, CURLOPT_XFERINFOFUNCTION, is_cancelled);
    curl_easy_setopt(easy, CURLOPT_XFERINFODATA, transfer);
    curl_easy_setopt(easy, CURLOPT_NOPROGRESS, 0L);
    transfer->task.done = on_performed;
    if (!pool_submit(sender, &transfer->task))
        abort(); // more than MAILS_AT_ONCE
}

void mail_cancel(struct transfer *transfer)
{
    atomic_store(&transfer->cancelled, true);
}
