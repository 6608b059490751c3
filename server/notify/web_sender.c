// HTTP requests through libcurl's multi interface, on the event loop. libcurl resolves names on
// threads of its own.
#include "common/base/memory.h"
#include "server/notify/addresses.h"
#include "server/notify/outcomes.h"
#include "server/notify/transfer.h"

enum {
    REPLY_SIZE_MAX = 64 * 1024 // of which only the status and two headers are used
};

struct web_sender {
    struct runtime *runtime;
    const struct settings *settings;
    CURLM *multi;     // made for the first transfer
    uv_timer_t timer; // libcurl's own, on the real clock
};

struct watched_socket {
    uv_poll_t poll;
    curl_socket_t descriptor;
    struct web_sender *sender;
};

static void finish(struct web_sender *sender, struct transfer *transfer, CURLcode code)
{
    struct reply *reply = &transfer->reply;
    struct curl_header *header = NULL;
    reply->code = code;
    reply->forbidden &= !transfer->has_connected;
    curl_easy_getinfo(transfer->easy, CURLINFO_RESPONSE_CODE, &reply->status);
    if (curl_easy_header(transfer->easy, "Retry-After", 0, CURLH_HEADER, -1, &header) == CURLHE_OK)
        reply->retry_after = retry_after_parse(header->value, runtime_now(sender->runtime));
    if (curl_easy_header(transfer->easy, "X-RateLimit-Scope", 0, CURLH_HEADER, -1, &header) ==
        CURLHE_OK)
        reply->limits_only_url = strcmp(header->value, "global") != 0;
    curl_multi_remove_handle(sender->multi, transfer->easy);
    sender->runtime->busy--;
    transfer->done(transfer);
}

static void drive(struct web_sender *sender, curl_socket_t descriptor, int events)
{
    int count = 0;
    curl_multi_socket_action(sender->multi, descriptor, events, &count);
    for (CURLMsg *message; (message = curl_multi_info_read(sender->multi, &count));) {
        char *transfer = NULL;
        curl_easy_getinfo(message->easy_handle, CURLINFO_PRIVATE, &transfer);
        finish(sender, (void *)transfer, message->data.result);
    }
}

static void on_timer(uv_timer_t *timer)
{
    drive(CONTAINER_OF(timer, struct web_sender, timer), CURL_SOCKET_TIMEOUT, 0);
}

static int set_timer(CURLM *multi, long milliseconds, void *context)
{
    (void)multi;
    struct web_sender *sender = context;
    if (milliseconds < 0)
        return uv_timer_stop(&sender->timer);
    return uv_timer_start(&sender->timer, on_timer, (uint64_t)milliseconds, 0);
}

static void on_socket_ready(uv_poll_t *poll, int status, int events)
{
    struct watched_socket *watched = CONTAINER_OF(poll, struct watched_socket, poll);
    // After an error a reply may still be there to read, so libcurl is left to find it.
    if (status < 0)
        events = UV_READABLE | UV_WRITABLE;
    drive(watched->sender, watched->descriptor,
          (events & UV_READABLE ? CURL_CSELECT_IN : 0) |
              (events & UV_WRITABLE ? CURL_CSELECT_OUT : 0));
}

static void free_socket(uv_handle_t *poll)
{
    free(CONTAINER_OF(poll, struct watched_socket, poll));
}

static int watch_socket(CURL *easy, curl_socket_t descriptor, int wanted, void *context,
                        void *assigned)
{
    (void)easy;
    struct web_sender *sender = context;
    struct watched_socket *watched = assigned;
    if (wanted == CURL_POLL_REMOVE) {
        if (watched)
            uv_close((uv_handle_t *)&watched->poll, free_socket);
        return 0;
    }
    if (!watched) {
        watched = memory_zeroed(sizeof *watched);
        watched->descriptor = descriptor;
        watched->sender = sender;
        // Unwatched, its transfer runs out of time and is tried again. Failing would end them all.
        if (uv_poll_init_socket(&sender->runtime->loop, &watched->poll, descriptor) != 0) {
            free(watched);
            return 0;
        }
        curl_multi_assign(sender->multi, descriptor, watched);
    }
    uv_poll_start(&watched->poll,
                  (wanted & CURL_POLL_IN ? UV_READABLE : 0) |
                      (wanted & CURL_POLL_OUT ? UV_WRITABLE : 0),
                  on_socket_ready);
    return 0;
}

static curl_socket_t open_any_socket(void *context, curlsocktype purpose,
                                     struct curl_sockaddr *address)
{
    (void)purpose;
    ((struct transfer *)context)->has_connected = true;
    return socket(address->family, address->socktype | SOCK_CLOEXEC, address->protocol);
}

// Here the name has been resolved, so no answer from DNS can change what was judged.
static curl_socket_t open_public_socket(void *context, curlsocktype purpose,
                                        struct curl_sockaddr *address)
{
    if (ip_is_public(&address->addr))
        return open_any_socket(context, purpose, address);
    ((struct transfer *)context)->reply.forbidden = true;
    return CURL_SOCKET_BAD;
}

static size_t discard(const char *data, size_t size, size_t count, void *context)
{
    (void)data;
    struct transfer *transfer = context;
    transfer->bytes_moved += size * count;
    return transfer->bytes_moved <= REPLY_SIZE_MAX ? size * count : 0;
}

static void make_multi(struct web_sender *sender)
{
    sender->multi = memory_require(curl_multi_init());
    curl_multi_setopt(sender->multi, CURLMOPT_SOCKETFUNCTION, watch_socket);
    curl_multi_setopt(sender->multi, CURLMOPT_SOCKETDATA, sender);
    curl_multi_setopt(sender->multi, CURLMOPT_TIMERFUNCTION, set_timer);
    curl_multi_setopt(sender->multi, CURLMOPT_TIMERDATA, sender);
}

void web_send(struct web_sender *sender, struct transfer *transfer)
{
    transfer_prepare(transfer, sender->settings, transfer->destination, "http,https");
    CURL *easy = transfer->easy;
    curl_easy_setopt(easy, CURLOPT_PRIVATE, transfer);
    curl_easy_setopt(easy, CURLOPT_OPENSOCKETFUNCTION,
                     sender->settings->notices_allow_private_addresses ? open_any_socket
                                                                       : open_public_socket);
    curl_easy_setopt(easy, CURLOPT_OPENSOCKETDATA, transfer);
    curl_easy_setopt(easy, CURLOPT_FOLLOWLOCATION, 0L);
    // So that no two transfers share a connection, and each other's fate.
    curl_easy_setopt(easy, CURLOPT_HTTP_VERSION, (long)CURL_HTTP_VERSION_1_1);
    curl_easy_setopt(easy, CURLOPT_USERAGENT, "Turnkeep/" TURNKEEP_VERSION);
    curl_easy_setopt(easy, CURLOPT_HTTPHEADER, transfer->headers);
    curl_easy_setopt(easy, CURLOPT_POSTFIELDS, buffer_text(&transfer->body));
    curl_easy_setopt(easy, CURLOPT_HEADERFUNCTION, discard);
    curl_easy_setopt(easy, CURLOPT_HEADERDATA, transfer);
    curl_easy_setopt(easy, CURLOPT_WRITEFUNCTION, discard);
    curl_easy_setopt(easy, CURLOPT_WRITEDATA, transfer);
    if (!sender->multi)
        make_multi(sender);
    sender->runtime->busy++;
    curl_multi_add_handle(sender->multi, easy);
}

void web_cancel(struct web_sender *sender, struct transfer *transfer)
{
    transfer->reply.cut_short = true;
    finish(sender, transfer, CURLE_OPERATION_TIMEDOUT);
}

struct web_sender *web_sender_start(struct runtime *runtime, const struct settings *settings)
{
    struct web_sender *sender = memory_zeroed(sizeof *sender);
    sender->runtime = runtime;
    sender->settings = settings;
    uv_timer_init(&runtime->loop, &sender->timer);
    return sender;
}

static void free_sender(uv_handle_t *timer)
{
    free(CONTAINER_OF(timer, struct web_sender, timer));
}

void web_sender_close(struct web_sender *sender)
{
    if (sender->multi)
        curl_multi_cleanup(sender->multi);
    uv_close((uv_handle_t *)&sender->timer, free_sender);
}
