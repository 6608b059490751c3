#include "server/api/call/idempotency.h"

#include <sodium.h>

#include "server/api/games/game_access.h"
#include "server/store/news/news.h"

enum {
    KEY_LENGTH_MAX = 255,
    SEAL_OVERHEAD = crypto_secretbox_NONCEBYTES + crypto_secretbox_MACBYTES
};

struct keyed_call {
    struct dict_node node; // in keys_in_flight, while it is this call's turn
    struct list waiting;   // a ring of the calls with this key
    struct call *call;
    call_step *next;
    struct receipt receipt;
    struct receipt_query earlier;
    struct game *version;
    struct error refusal; // while the receipt is looked for a second time
};

// Only the token's digest is stored, so the database alone cannot open a sealed reply.
static void derive_seal_key(const struct call *call, uint8_t key[crypto_secretbox_KEYBYTES])
{
    crypto_generichash(key, crypto_secretbox_KEYBYTES, (const uint8_t *)call->token,
                       strlen(call->token), NULL, 0);
}

static struct bytes seal(struct call *call, struct bytes plain)
{
    uint8_t key[crypto_secretbox_KEYBYTES];
    derive_seal_key(call, key);
    uint8_t *nonce = arena_alloc(&call->arena, plain.size + SEAL_OVERHEAD);
    randombytes_buf(nonce, crypto_secretbox_NONCEBYTES);
    crypto_secretbox_easy(nonce + crypto_secretbox_NONCEBYTES, (const uint8_t *)plain.data,
                          plain.size, nonce, key);
    return (struct bytes){(const char *)nonce, plain.size + SEAL_OVERHEAD};
}

static bool unseal(struct call *call, struct bytes *text)
{
    uint8_t key[crypto_secretbox_KEYBYTES];
    derive_seal_key(call, key);
    const uint8_t *nonce = (const uint8_t *)text->data;
    uint8_t *plain = arena_alloc(&call->arena, text->size);
    if (text->size < SEAL_OVERHEAD ||
        crypto_secretbox_open_easy(plain, nonce + crypto_secretbox_NONCEBYTES,
                                   text->size - crypto_secretbox_NONCEBYTES, nonce, key) != 0)
        return call_fail(call, ERROR_DAMAGED, "That was done, but its reply cannot be read.");
    *text = (struct bytes){(const char *)plain, text->size - SEAL_OVERHEAD};
    return true;
}

static void compose(struct receipt *receipt)
{
    struct call *call = CONTAINER_OF(receipt, struct keyed_call, receipt)->call;
    struct buffer reply = {0};
    call->write(call, &(struct json_writer){.out = &reply});
    receipt->reply = call->route->has_secrets ? seal(call, buffer_bytes(&reply))
                                              : arena_copy(&call->arena, buffer_bytes(&reply));
    buffer_free(&reply);
}

struct receipt *idempotency_receipt(struct call *call)
{
    if (!call->keyed)
        return NULL;
    struct receipt *receipt = &call->keyed->receipt;
    receipt->status = call->status;
    receipt->created_at = play_now(call->api->play).service;
    receipt->compose = call->write ? compose : NULL;
    return receipt;
}

static bool reply_with_version(struct call *call)
{
    call_take_game(call, call->keyed->version);
    return call_reply_game(call, call->keyed->earlier.receipt.status);
}

static bool on_game_found(struct call *call)
{
    const struct receipt *earlier = &call->keyed->earlier.receipt;
    if (call->game->version == earlier->version)
        return call_reply_game(call, earlier->status);
    play_replay(call->api->play, call->game, earlier->version, earlier->version,
                &call->keyed->version, call_then(call, reply_with_version));
    return true;
}

static bool replay(struct call *call)
{
    struct keyed_call *keyed = call->keyed;
    const struct receipt *earlier = &keyed->earlier.receipt;
    if (!text_equal(earlier->request_digest, keyed->receipt.request_digest))
        return call_fail(call, ERROR_KEY_REUSED,
                         "This Idempotency-Key was used for another request. Make a new one.");
    http_add_header(call->exchange, "Idempotency-Replayed", "true");
    if (earlier->game_id[0])
        return call_read_game(call, earlier->game_id, on_game_found);
    struct bytes reply = earlier->reply;
    if (call->route->has_secrets && reply.size > 0 && !unseal(call, &reply))
        return false;
    struct json_writer json = api_begin_json(call->api);
    buffer_append(json.out, reply.data, reply.size);
    return call_reply_json(call, earlier->status, &json);
}

static bool on_looked_up(struct call *call)
{
    struct keyed_call *keyed = call->keyed;
    if (keyed->earlier.found) {
        // Another server may have done it a moment ago.
        store_catch_up(call->api->store, call_then(call, replay));
        return true;
    }
    if (keyed->refusal.kind == ERROR_NONE)
        return keyed->next(call);
    call->error = keyed->refusal;
    return false;
}

static void look_up(struct keyed_call *keyed)
{
    struct call *call = keyed->call;
    keyed->earlier.receipt = keyed->receipt;
    store_find_receipt(call->api->store, &keyed->earlier, call_then(call, on_looked_up));
}

bool idempotency_reconsider(struct call *call, const struct error *refusal)
{
    struct keyed_call *keyed = call->keyed;
    if (!keyed || keyed->earlier.found || keyed->refusal.kind != ERROR_NONE ||
        !store_is_shared(call->api->store))
        return false;
    keyed->refusal = *refusal;
    look_up(keyed);
    return true;
}

static void take_turn(struct keyed_call *keyed)
{
    dict_insert(&keyed->call->api->keys_in_flight, &keyed->node, keyed->receipt.key_digest);
    look_up(keyed);
}

static void describe_request(const struct call *call, const char *key, struct receipt *receipt)
{
    const struct exchange *exchange = call->exchange;
    struct bytes owned_key[] = {text_bytes(call->user.id), text_bytes(key)};
    // With the token in it, the digest of a password cannot be searched for.
    struct bytes request[] = {text_bytes(exchange->path), text_bytes(exchange->query),
                              exchange->body,
                              text_bytes(call->route->has_secrets ? call->token : "")};
    receipt->user_id = call->user.id;
    digest_parts(receipt->key_digest, owned_key, COUNT_OF(owned_key));
    digest_parts(receipt->request_digest, request, COUNT_OF(request));
}

bool idempotency_begin(struct call *call, call_step *next)
{
    const char *key = http_header(call->exchange, "idempotency-key");
    if (!key || !call->user.id[0] || !text_equal(call->exchange->method, "POST"))
        return next(call);
    if (key[0] == '\0' || strlen(key) > KEY_LENGTH_MAX)
        return call_fail(call, ERROR_BAD_REQUEST, "An Idempotency-Key has 1 to %d characters.",
                         KEY_LENGTH_MAX);
    struct keyed_call *keyed = call->keyed = arena_alloc(&call->arena, sizeof *keyed);
    keyed->call = call;
    keyed->next = next;
    list_init(&keyed->waiting);
    describe_request(call, key, &keyed->receipt);
    struct dict_node *first = dict_find(&call->api->keys_in_flight, keyed->receipt.key_digest);
    if (first)
        list_append(&CONTAINER_OF(first, struct keyed_call, node)->waiting, &keyed->waiting);
    else
        take_turn(keyed);
    return true;
}

void idempotency_release(struct call *call)
{
    struct keyed_call *keyed = call->keyed;
    if (!keyed)
        return;
    dict_remove(&call->api->keys_in_flight, &keyed->node);
    if (list_is_empty(&keyed->waiting))
        return;
    struct list *second = keyed->waiting.next;
    list_remove(&keyed->waiting);
    take_turn(CONTAINER_OF(second, struct keyed_call, waiting));
}
