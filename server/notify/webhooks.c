// Signed JSON for programs, and the forms that Discord, Slack and ntfy take.
#include <inttypes.h>
#include <sodium.h>

#include "server/notify/messages.h"
#include "server/runtime/text.h"

#define SECRET_PREFIX "whsec_"

enum {
    KEY_SIZE = 32,
    // In bytes, which is never fewer than the characters that Discord and Slack count.
    DISCORD_TEXT_MAX = 2000,
    SLACK_TEXT_MAX = 4000,
    NTFY_TEXT_MAX = 4000, // from 4,096 it would become an attachment
    DISCORD_SUPPRESS_EMBEDS = 1 << 2
};

void webhook_make_secret(char secret[WEBHOOK_SECRET_SIZE])
{
    uint8_t key[KEY_SIZE];
    randombytes_buf(key, sizeof key);
    text_copy(secret, WEBHOOK_SECRET_SIZE, SECRET_PREFIX);
    sodium_bin2base64(secret + strlen(SECRET_PREFIX), WEBHOOK_SECRET_SIZE - strlen(SECRET_PREFIX),
                      key, sizeof key, sodium_base64_VARIANT_ORIGINAL);
}

// By the Standard Webhooks scheme.
static void sign(struct transfer *transfer, const struct letter *letter)
{
    const struct delivery *delivery = letter->delivery;
    char id[DIGEST_SIZE];
    delivery_identify(delivery, id);

    const char *secret = delivery->channel.secret;
    const char *encoded = secret + strnlen(secret, strlen(SECRET_PREFIX));
    uint8_t key[KEY_SIZE] = {0};
    sodium_base642bin(key, sizeof key, encoded, strlen(encoded), NULL, NULL, NULL,
                      sodium_base64_VARIANT_ORIGINAL);

    struct buffer content = {0};
    uint8_t mac[crypto_auth_hmacsha256_BYTES];
    char signature[sodium_base64_ENCODED_LEN(sizeof mac, sodium_base64_VARIANT_ORIGINAL)];
    buffer_printf(&content, "msg_%s.%" PRId64 ".%s", id, letter->now / SECOND,
                  buffer_text(&transfer->body));
    crypto_auth_hmacsha256(mac, (const uint8_t *)content.data, content.size, key);
    sodium_bin2base64(signature, sizeof signature, mac, sizeof mac, sodium_base64_VARIANT_ORIGINAL);
    buffer_free(&content);

    transfer_add_header(transfer, "webhook-id: msg_%s", id);
    transfer_add_header(transfer, "webhook-timestamp: %" PRId64, letter->now / SECOND);
    transfer_add_header(transfer, "webhook-signature: v1,%s", signature);
}

static void write_game(struct json_writer *json, const struct queued_notice *notice)
{
    if (!notice->game) {
        json_field_null(json, "game");
        return;
    }
    const struct table *table = &notice->game->table;
    json_field_object(json, "game");
    json_field_string(json, "id", table->id);
    json_field_string(json, "name", text_or_null(table->name));
    json_field_string(json, "ruleset", table->ruleset);
    json_field_string(json, "status", game_statuses[notice->game->status]);
    json_field_int(json, "version", notice->game->version);
    json_object_end(json);
}

static void write_notice(struct json_writer *json, const struct letter *letter,
                         const struct queued_notice *notice)
{
    struct buffer text = {0};
    json_object_begin(json);
    json_field_string(json, "id", notice->id);
    json_field_string(json, "kind", notice_kinds[notice->kind]);
    json_field_time(json, "at", notice->created_at);
    write_game(json, notice);
    json_field_index(json, "seat", notice->seat);
    json_field_time(json, "deadline", notice_deadline(letter, notice));
    json_field_string(json, "policy",
                      notice->game && notice->kind == NOTICE_OVERDUE
                          ? timeout_policies[notice_penalty(notice)]
                          : NULL);
    words_sentences(&text, letter, notice, MARKUP_NONE);
    json_field_string(json, "text", buffer_text(&text));
    text.size = 0;
    words_link(&text, letter, notice);
    json_field_string(json, "url", buffer_text(&text));
    json_object_end(json);
    buffer_free(&text);
}

static void write_signed(struct json_writer *json, const struct letter *letter)
{
    const struct delivery *delivery = letter->delivery;
    json_field_string(json, "type", "notices");
    json_field_time(json, "timestamp", delivery->notices[delivery->count - 1].created_at);
    json_field_object(json, "data");
    json_field_string(json, "userId", delivery->channel.user_id);
    json_field_array(json, "notices");
    for (int i = 0; i < delivery->count; i++)
        write_notice(json, letter, &delivery->notices[i]);
    json_array_end(json);
    json_object_end(json);
}

static void write_text(struct json_writer *json, const char *key, const struct letter *letter,
                       enum markup markup, size_t size_max)
{
    struct buffer text = {0};
    words_all(&text, letter, markup, size_max);
    json_field_string(json, key, buffer_text(&text));
    buffer_free(&text);
}

static void write_discord(struct json_writer *json, const struct letter *letter)
{
    write_text(json, "content", letter, MARKUP_DISCORD, DISCORD_TEXT_MAX);
    json_field_int(json, "flags", DISCORD_SUPPRESS_EMBEDS);
    json_field_object(json, "allowed_mentions");
    json_field_array(json, "parse");
    json_array_end(json);
    json_object_end(json);
}

static void write_slack(struct json_writer *json, const struct letter *letter)
{
    write_text(json, "text", letter, MARKUP_SLACK, SLACK_TEXT_MAX);
    json_field_bool(json, "mrkdwn", false);
    json_field_bool(json, "unfurl_links", false);
}

static void compose_json(struct transfer *transfer, const struct letter *letter,
                         void (*write_fields)(struct json_writer *, const struct letter *))
{
    struct json_writer json = {.out = &transfer->body};
    json_object_begin(&json);
    write_fields(&json, letter);
    json_object_end(&json);
    transfer_add_header(transfer, "Content-Type: application/json");
}

// Without it, Discord answers with success before it knows that the message is saved.
static const char *ask_discord_to_wait(const char *url, struct arena *arena)
{
    if (strstr(url, "?wait=") || strstr(url, "&wait="))
        return url;
    struct buffer waiting = {0};
    buffer_append(&waiting, url, strcspn(url, "#"));
    buffer_append_text(&waiting, strchr(buffer_text(&waiting), '?') ? "&wait=true" : "?wait=true");
    url = arena_copy(arena, buffer_bytes(&waiting)).data;
    buffer_free(&waiting);
    return url;
}

static void compose_ntfy(struct transfer *transfer, const struct letter *letter)
{
    struct buffer link = {0};
    if (letter->delivery->count == 1)
        words_link(&link, letter, &letter->delivery->notices[0]);
    else
        buffer_printf(&link, "%s/", letter->site);
    words_all(&transfer->body, letter, MARKUP_NONE, NTFY_TEXT_MAX);
    transfer_add_header(transfer, "Content-Type: text/plain; charset=utf-8");
    transfer_add_header(transfer, "X-Title: Turnkeep");
    transfer_add_header(transfer, "X-Click: %s", buffer_text(&link));
    buffer_free(&link);
}

void webhook_compose(struct transfer *transfer, const struct letter *letter, struct arena *arena)
{
    const struct channel *channel = &letter->delivery->channel;
    transfer->destination = channel->target;
    if (channel->kind == CHANNEL_DISCORD) {
        transfer->destination = ask_discord_to_wait(channel->target, arena);
        compose_json(transfer, letter, write_discord);
        transfer_add_header(transfer, "User-Agent: DiscordBot (%s, " TURNKEEP_VERSION ")",
                            letter->site);
    } else if (channel->kind == CHANNEL_SLACK) {
        compose_json(transfer, letter, write_slack);
    } else if (channel->kind == CHANNEL_NTFY) {
        compose_ntfy(transfer, letter);
    } else {
        compose_json(transfer, letter, write_signed);
        sign(transfer, letter);
    }
}
