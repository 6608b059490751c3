// SMTP through libcurl, on threads. Even in its multi interface, libcurl blocks until the server
// has accepted a message, so mail cannot share the loop.
#include <stdio.h>

#include "common/base/memory.h"
#include "server/notify/addresses.h"
#include "server/notify/transfer.h"
#include "server/runtime/text.h"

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

static bool begins(struct bytes line, const char *start)
{
    return line.size >= strlen(start) && memcmp(line.data, start, strlen(start)) == 0;
}

static void note_command(struct transfer *transfer, struct bytes line)
{
    transfer->has_quit = begins(line, "QUIT");
    if (transfer->has_quit)
        return;
    transfer->step = begins(line, "RCPT") ? SMTP_RECIPIENT : SMTP_OTHER;
    transfer->reply.refusal = (struct smtp_refusal){0};
}

static void note_answer(struct transfer *transfer, struct bytes line)
{
    struct smtp_refusal *refusal = &transfer->reply.refusal;
    if (begins(line, "354"))
        transfer->step = SMTP_MESSAGE;
    if (transfer->has_quit || !(begins(line, "4") || begins(line, "5")))
        return;
    while (line.data[line.size - 1] == '\n' || line.data[line.size - 1] == '\r')
        line.size--;
    size_t used = strlen(refusal->text);
    snprintf(refusal->text + used, sizeof refusal->text - used, "%s%.*s", used ? " " : "",
             (int)line.size, line.data);
    refusal->step = transfer->step;
}

// Only its trace says which command libcurl was refused, and in what words.
static int follow_dialogue(CURL *easy, curl_infotype kind, const char *data, size_t size,
                           void *context)
{
    (void)easy;
    if (kind == CURLINFO_HEADER_OUT)
        note_command(context, (struct bytes){data, size});
    else if (kind == CURLINFO_HEADER_IN)
        note_answer(context, (struct bytes){data, size});
    return 0;
}

// A player's address does not belong in the log, and its words are not the mail server's own.
static void hide_recipient(struct transfer *transfer)
{
    char *at = transfer->reply.refusal.text;
    while (*transfer->destination && (at = strcasestr(at, transfer->destination)))
        memset(at, '*', strlen(transfer->destination));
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
    curl_easy_cleanup(transfer->easy);
    transfer->easy = NULL;
    curl_slist_free_all(recipients);
    hide_recipient(transfer);
    struct smtp_refusal *refusal = &transfer->reply.refusal;
    refusal->names_sender = strcasestr(refusal->text, transfer->from) != NULL;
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

// A full domain name, as RFC 5321 asks: the site's, or else that of the sender's address.
static void append_own_name(struct buffer *out, const struct settings *settings)
{
    const char *scheme_end = strstr(settings->server_public_url, "://");
    const char *host = scheme_end ? scheme_end + strlen("://") : "";
    size_t length = strcspn(host, ":");
    if (memchr(host, '.', length) && strspn(host, "0123456789.") < length)
        buffer_append(out, host, length);
    else
        buffer_append_text(out, strchr(settings->smtp_from, '@') + 1);
}

// libcurl says EHLO with the URL's path, or without one with the machine's short name.
static void write_url(struct buffer *url, const struct settings *settings)
{
    const char *path = strchr(strstr(settings->smtp_url, "://") + strlen("://"), '/');
    buffer_printf(url, "%s%s", settings->smtp_url, path ? "" : "/");
    if (!path || text_equal(path, "/"))
        append_own_name(url, settings);
}

void mail_send(struct pool *sender, const struct settings *settings, struct transfer *transfer)
{
    struct buffer url = {0};
    write_url(&url, settings);
    transfer_prepare(transfer, settings, buffer_text(&url), "smtp,smtps");
    buffer_free(&url);
    CURL *easy = transfer->easy;
    curl_easy_setopt(easy, CURLOPT_USE_SSL,
                     (long)(settings->smtp_starttls ? CURLUSESSL_ALL : CURLUSESSL_NONE));
    if (settings->smtp_user[0]) {
        curl_easy_setopt(easy, CURLOPT_USERNAME, settings->smtp_user);
        curl_easy_setopt(easy, CURLOPT_PASSWORD, settings->smtp_password);
    }
    transfer->from = settings->smtp_from;
    curl_easy_setopt(easy, CURLOPT_MAIL_FROM, transfer->from);
    curl_easy_setopt(easy, CURLOPT_UPLOAD, 1L);
    curl_easy_setopt(easy, CURLOPT_READFUNCTION, read_body);
    curl_easy_setopt(easy, CURLOPT_READDATA, transfer);
    curl_easy_setopt(easy, CURLOPT_XFERINFOFUNCTION, is_cancelled);
    curl_easy_setopt(easy, CURLOPT_XFERINFODATA, transfer);
    curl_easy_setopt(easy, CURLOPT_NOPROGRESS, 0L);
    curl_easy_setopt(easy, CURLOPT_DEBUGFUNCTION, follow_dialogue);
    curl_easy_setopt(easy, CURLOPT_DEBUGDATA, transfer);
    curl_easy_setopt(easy, CURLOPT_VERBOSE, 1L);
    transfer->task.done = on_performed;
    if (!pool_submit(sender, &transfer->task))
        abort(); // more than MAILS_AT_ONCE
}

void mail_cancel(struct transfer *transfer)
{
    atomic_store(&transfer->cancelled, true);
}
