// A letter as a plain-text mail, in seven bits.
#include <sodium.h>
#include <time.h>

#include "common/base/utf8.h"
#include "server/notify/messages.h"

enum {
    LINE_SIZE_MAX = 76,
    WORD_BYTES_MAX = 39, // so that "Subject: " and one encoded word fit a line
    MESSAGE_ID_LENGTH = 32,
    TEXT_SIZE_MAX = 64 * 1024
};

static bool needs_encoding(const char *subject)
{
    for (const char *at = subject; *at; at++) {
        if (*at < ' ' || *at > '~')
            return true;
    }
    return strstr(subject, "=?") || strlen("Subject: ") + strlen(subject) > LINE_SIZE_MAX;
}

// RFC 2047: each word holds whole characters.
static void append_encoded_words(struct buffer *out, const char *text)
{
    for (size_t left = strlen(text); left > 0;) {
        size_t size = left < WORD_BYTES_MAX ? left : WORD_BYTES_MAX;
        while (size > 1 && size < left && utf8_character_size(text + size, left - size) == 0)
            size--;
        char word[LINE_SIZE_MAX];
        sodium_bin2base64(word, sizeof word, (const uint8_t *)text, size,
                          sodium_base64_VARIANT_ORIGINAL);
        text += size;
        left -= size;
        buffer_printf(out, "=?UTF-8?B?%s?=%s", word, left > 0 ? "\r\n " : "");
    }
}

static void append_quoted_printable(struct buffer *out, const char *text)
{
    size_t line_start = out->size;
    for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
        if (*at == '\n' || out->size - line_start + strlen("=XX=") > LINE_SIZE_MAX) {
            buffer_append_text(out, *at == '\n' ? "\r\n" : "=\r\n");
            line_start = out->size;
        }
        if (*at == '\n')
            continue;
        if (*at < ' ' || *at > '~' || *at == '=' || (*at == ' ' && at[1] == '\n'))
            buffer_printf(out, "=%02X", *at);
        else
            buffer_append_char(out, (char)*at);
    }
}

static void write_subject(struct buffer *out, const struct delivery *delivery)
{
    struct buffer subject = {0};
    words_headline(&subject, &delivery->notices[0], MARKUP_NONE);
    if (delivery->count > 1)
        buffer_printf(&subject, " (and %d more)", delivery->count - 1);
    buffer_append_text(out, "Subject: ");
    if (needs_encoding(buffer_text(&subject)))
        append_encoded_words(out, buffer_text(&subject));
    else
        buffer_append_text(out, buffer_text(&subject));
    buffer_append_text(out, "\r\n");
    buffer_free(&subject);
}

static void write_headers(struct buffer *out, const struct letter *letter, const char *from)
{
    time_t seconds = (time_t)(letter->now / SECOND);
    struct tm parts = {0};
    char date[40];
    char id[DIGEST_SIZE];
    strftime(date, sizeof date, "%a, %d %b %Y %H:%M:%S +0000", gmtime_r(&seconds, &parts));
    delivery_identify(letter->delivery, id);
    buffer_printf(out, "Date: %s\r\nFrom: Turnkeep <%s>\r\nTo: <%s>\r\nMessage-ID: <%.*s%s>\r\n",
                  date, from, letter->delivery->channel.target, MESSAGE_ID_LENGTH, id,
                  strchr(from, '@'));
    write_subject(out, letter->delivery);
    buffer_append_text(out, "Auto-Submitted: auto-generated\r\n"
                            "MIME-Version: 1.0\r\n"
                            "Content-Type: text/plain; charset=utf-8\r\n"
                            "Content-Transfer-Encoding: quoted-printable\r\n");
}

static void write_verification(struct buffer *text, const struct letter *letter)
{
    buffer_append_text(text, "The Turnkeep player \"");
    words_quote(text, letter->delivery->user_name, MARKUP_NONE);
    buffer_printf(text,
                  "\" asks for notices at this address. If that is you, open this link within %d "
                  "days:\n\n%s/verify?token=%s\n\nIf not, do nothing, and no notices will come.\n",
                  (int)(VERIFICATION_LIFE / DAY), letter->site, letter->delivery->token);
}

static void write_reset(struct buffer *text, const struct letter *letter)
{
    buffer_append_text(text, "To choose a new password for \"");
    words_quote(text, letter->delivery->user_name, MARKUP_NONE);
    buffer_printf(text,
                  "\", open this link within %d minutes:\n\n%s/reset?token=%s\n\n"
                  "If you did not ask for this, do nothing. Your password stays as it is.\n",
                  (int)(RESET_LIFE / MINUTE), letter->site, letter->delivery->token);
}

// One link serves both a person, who opens it, and a mail program, which posts to it (RFC 8058).
static void offer_to_unsubscribe(struct buffer *headers, struct buffer *text,
                                 const struct letter *letter)
{
    const char *token = letter->delivery->channel.secret;
    buffer_printf(headers,
                  "List-Unsubscribe: <%s/unsubscribe?token=%s>\r\n"
                  "List-Unsubscribe-Post: List-Unsubscribe=One-Click\r\n",
                  letter->site, token);
    buffer_printf(text, "\n\n-- \nTo stop these mails: %s/unsubscribe?token=%s\n", letter->site,
                  token);
}

void mail_compose(struct transfer *transfer, const struct letter *letter, const char *from)
{
    enum notice_kind kind = letter->delivery->notices[0].kind;
    struct buffer text = {0};
    transfer->destination = letter->delivery->channel.target;
    write_headers(&transfer->body, letter, from);
    if (kind == NOTICE_VERIFICATION) {
        write_verification(&text, letter);
    } else if (kind == NOTICE_RESET) {
        write_reset(&text, letter);
    } else {
        words_all(&text, letter, MARKUP_NONE, TEXT_SIZE_MAX);
        offer_to_unsubscribe(&transfer->body, &text, letter);
    }
    buffer_append_text(&transfer->body, "\r\n");
    append_quoted_printable(&transfer->body, buffer_text(&text));
    buffer_free(&text);
}
