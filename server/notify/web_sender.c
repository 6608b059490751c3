// HTTP requests through libcurl's multi interface. They have a thread of their own, since a burst
// of TLS handshakes would hold up the loop.
#include "common/base/memory.h"
#include "server/notify/addresses.h"
#include "server/notify/outcomes.h"
#include "server/notify/transfer.h"

enum {
    REPLY_SIZE_MAX = 64 * 1024, // of which only the status and two headers are used
    CONNECTIONS_KEPT = 256,     // those in use count too
    IDLE_WAIT_MS = 60000
};

struct web_sender {
    struct runtime *runtime;
    const struct settings *settings;
    CURLM *multi; // made, with the thread, for the first transfer
    uv_thread_t thread;
    struct list under_way; // the thread's own
    uv_async_t wake_loop;
    atomic_bool closing;
    uv_mutex_t mutex; // guards the rest
    struct list waiting;
    struct list finished;
};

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

static void add_request(struct web_sender *sender, struct transfer *transfer)
{
    transfer_prepare(transfer, sender->settings, transfer->destination, "http,https");
    CURL *easy = transfer->easy;
    curl_easy_setopt(easy, CURLOPT_PRIVATE, transfer);
    curl_easy_setopt(easy, CURLOPT_OPENSOCKETFUNCTION,
                     sender->settings->notices_allow_private_addresses ? open_any_socket
                                                                       : open_public_socket);
    curl_easy_setopt(easy, CURLOPT_OPENSOCKETDATA, transfer);
    curl_easy_setopt(easy, CURLOPT_FOLLOWLOCATION, 0L);
    // So that no two transfers use a connection at once, and share its fate.
    curl_easy_setopt(easy, CURLOPT_HTTP_VERSION, (long)CURL_HTTP_VERSION_1_1);
    curl_easy_setopt(easy, CURLOPT_USERAGENT, "Turnkeep/" TURNKEEP_VERSION);
    curl_easy_setopt(easy, CURLOPT_HTTPHEADER, transfer->headers);
    curl_easy_setopt(easy, CURLOPT_POSTFIELDS, buffer_text(&transfer->body));
    curl_easy_setopt(easy, CURLOPT_POSTFIELDSIZE, (long)transfer->body.size);
    curl_easy_setopt(easy, CURLOPT_HEADERFUNCTION, discard);
    curl_easy_setopt(easy, CURLOPT_HEADERDATA, transfer);
    curl_easy_setopt(easy, CURLOPT_WRITEFUNCTION, discard);
    curl_easy_setopt(easy, CURLOPT_WRITEDATA, transfer);
    curl_multi_add_handle(sender->multi, easy);
}

static void hand_back(struct web_sender *sender, struct transfer *transfer)
{
    uv_mutex_lock(&sender->mutex);
    list_append(&sender->finished, &transfer->link);
    uv_mutex_unlock(&sender->mutex);
    uv_async_send(&sender->wake_loop);
}

static void finish(struct web_sender *sender, struct transfer *transfer, CURLcode code)
{
    struct reply *reply = &transfer->reply;
    struct curl_header *header = NULL;
    reply->code = code;
    reply->forbidden &= !transfer->has_connected;
    curl_easy_getinfo(transfer->easy, CURLINFO_RESPONSE_CODE, &reply->status);
    if (curl_easy_header(transfer->easy, "Retry-After", 0, CURLH_HEADER, -1, &header) == CURLHE_OK)
        reply->retry_after = retry_after_parse(header->value, transfer->sent_at);
    if (curl_easy_header(transfer->easy, "X-RateLimit-Scope", 0, CURLH_HEADER, -1, &header) ==
        CURLHE_OK)
        reply->limits_only_url = strcmp(header->value, "global") != 0;
    curl_multi_remove_handle(sender->multi, transfer->easy);
    curl_easy_cleanup(transfer->easy);
    transfer->easy = NULL;
    list_remove(&transfer->link);
    hand_back(sender, transfer);
}

// NULL if the list is empty.
static struct transfer *take_first(struct web_sender *sender, struct list *list)
{
    uv_mutex_lock(&sender->mutex);
    struct list *link = list_is_empty(list) ? NULL : list_shift(list);
    uv_mutex_unlock(&sender->mutex);
    return link ? CONTAINER_OF(link, struct transfer, link) : NULL;
}

static void start_waiting(struct web_sender *sender)
{
    for (struct transfer *transfer; (transfer = take_first(sender, &sender->waiting));) {
        transfer->reply.unsealable = transfer->seal && !transfer->seal(transfer);
        if (transfer->reply.unsealable) {
            hand_back(sender, transfer);
            continue;
        }
        list_append(&sender->under_way, &transfer->link);
        add_request(sender, transfer);
    }
}

static void finish_ended(struct web_sender *sender)
{
    int count = 0;
    for (CURLMsg *message; (message = curl_multi_info_read(sender->multi, &count));) {
        char *transfer = NULL;
        curl_easy_getinfo(message->easy_handle, CURLINFO_PRIVATE, &transfer);
        finish(sender, (void *)transfer, message->data.result);
    }
    LIST_EACH (link, &sender->under_way) {
        struct transfer *transfer = CONTAINER_OF(link, struct transfer, link);
        transfer->reply.cut_short = atomic_load(&transfer->cancelled);
        if (transfer->reply.cut_short)
            finish(sender, transfer, CURLE_OPERATION_TIMEDOUT);
    }
}

static void work(void *context)
{
    struct web_sender *sender = context;
    thread_give_way();
    while (!atomic_load(&sender->closing)) {
        start_waiting(sender);
        curl_multi_perform(sender->multi, &(int){0});
        finish_ended(sender);
        curl_multi_poll(sender->multi, NULL, 0, IDLE_WAIT_MS, NULL);
    }
}

static void deliver(uv_async_t *handle)
{
    struct web_sender *sender = CONTAINER_OF(handle, struct web_sender, wake_loop);
    for (struct transfer *transfer; (transfer = take_first(sender, &sender->finished));) {
        transfer->done(transfer);
        sender->runtime->busy--;
    }
}

static void start_thread(struct web_sender *sender)
{
    curl_global_init(CURL_GLOBAL_DEFAULT);
    sender->multi = memory_require(curl_multi_init());
    curl_multi_setopt(sender->multi, CURLMOPT_MAXCONNECTS, (long)CONNECTIONS_KEPT);
    if (uv_thread_create(&sender->thread, work, sender))
        abort();
}

void web_send(struct web_sender *sender, struct transfer *transfer)
{
    if (!sender->multi)
        start_thread(sender);
    sender->runtime->busy++;
    transfer->sent_at = runtime_now(sender->runtime);
    uv_mutex_lock(&sender->mutex);
    list_append(&sender->waiting, &transfer->link);
    uv_mutex_unlock(&sender->mutex);
    curl_multi_wakeup(sender->multi);
}

void web_cancel(struct web_sender *sender, struct transfer *transfer)
{
    atomic_store(&transfer->cancelled, true);
    curl_multi_wakeup(sender->multi);
}

struct web_sender *web_sender_start(struct runtime *runtime, const struct settings *settings)
{
    struct web_sender *sender = memory_zeroed(sizeof *sender);
    sender->runtime = runtime;
    sender->settings = settings;
    list_init(&sender->under_way);
    list_init(&sender->waiting);
    list_init(&sender->finished);
    if (uv_mutex_init(&sender->mutex) || uv_async_init(&runtime->loop, &sender->wake_loop, deliver))
        abort();
    return sender;
}

static void free_sender(uv_handle_t *handle)
{
    free(CONTAINER_OF(handle, struct web_sender, wake_loop));
}

void web_sender_close(struct web_sender *sender)
{
    if (sender->multi) {
        atomic_store(&sender->closing, true);
        curl_multi_wakeup(sender->multi);
        uv_thread_join(&sender->thread);
        curl_multi_cleanup(sender->multi);
    }
    uv_mutex_destroy(&sender->mutex);
    uv_close((uv_handle_t *)&sender->wake_loop, free_sender);
}
