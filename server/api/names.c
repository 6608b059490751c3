#include "server/api/names.h"

#include <stdio.h>
#include <utf8proc.h>

#include "common/base/utf8.h"
#include "common/bots/bot.h"

enum {
    // Longer text is refused before it is normalised, which is slow on long runs of accents.
    RAW_SIZE_MAX = 2048
};

static char *keep(struct call *call, utf8proc_uint8_t *text)
{
    char *kept = (char *)arena_copy_text(&call->arena, memory_require(text));
    free(text);
    return kept;
}

const char *call_compose(struct call *call, const char *text)
{
    if (strlen(text) > RAW_SIZE_MAX)
        return text;
    return keep(call, utf8proc_NFC((const utf8proc_uint8_t *)text));
}

static bool is_space(utf8proc_int32_t character)
{
    return character == '\t' || utf8proc_category(character) == UTF8PROC_CATEGORY_ZS;
}

// Those that break a line, or turn the text around them.
static bool is_disruptive(utf8proc_int32_t character)
{
    utf8proc_category_t category = utf8proc_category(character);
    return category == UTF8PROC_CATEGORY_CC || category == UTF8PROC_CATEGORY_ZL ||
           category == UTF8PROC_CATEGORY_ZP || (character >= 0x202A && character <= 0x202E) ||
           (character >= 0x2066 && character <= 0x2069);
}

// In place. False if it has a disruptive character, which is left there.
static bool tidy(char *text)
{
    bool is_plain = true;
    bool owes_space = false;
    char *out = text;
    for (const char *in = text_trim(text); *in;) {
        utf8proc_int32_t character = 0;
        size_t size = (size_t)utf8proc_iterate((const utf8proc_uint8_t *)in, -1, &character);
        if (is_space(character)) {
            owes_space = out != text;
        } else {
            is_plain = is_plain && !is_disruptive(character);
            if (owes_space)
                *out++ = ' ';
            owes_space = false;
            memmove(out, in, size);
            out += size;
        }
        in += size;
    }
    *out = '\0';
    return is_plain;
}

const char *call_name_key(struct call *call, const char *text)
{
    if (strlen(text) > RAW_SIZE_MAX)
        return "";
    char *key = keep(call, utf8proc_NFKC_Casefold((const utf8proc_uint8_t *)text));
    tidy(key);
    return key;
}

bool call_read_line(struct call *call, const cJSON *object, const char *field, int length_max,
                    const char **line)
{
    const char *text = "";
    return json_read_string(object, field, &text, &call->error) &&
           call_tidy_line(call, text, field, length_max, line);
}

bool call_tidy_line(struct call *call, const char *text, const char *field, int length_max,
                    const char **line)
{
    char *copy = (char *)arena_copy_text(&call->arena, call_compose(call, text));
    if (!tidy(copy))
        return call_fail(call, ERROR_INVALID_FIELD,
                         "\"%s\" must be one line, with no control characters.", field);
    if (utf8_length(copy) > (size_t)length_max)
        return call_fail(call, ERROR_INVALID_FIELD, "\"%s\" may have up to %d characters.", field,
                         length_max);
    *line = text_or_null(copy);
    return true;
}

bool call_require_line(struct call *call, const char *field, int length_max, const char **line)
{
    return json_require(call->body, field, &call->error) &&
           call_read_line(call, call->body, field, length_max, line) &&
           (*line || call_fail(call, ERROR_INVALID_FIELD, "\"%s\" must not be blank.", field));
}

static bool is_reserved(const char *key)
{
    for (const char *const *level = bot_levels; *level; level++) {
        char bot[32];
        snprintf(bot, sizeof bot, "%s bot", *level);
        if (text_equal(key, bot))
            return true;
    }
    return text_equal(key, "deleted player");
}

bool call_require_name(struct call *call, struct name *name)
{
    if (!json_require(call->body, "name", &call->error) ||
        !call_read_line(call, call->body, "name", NAME_LENGTH_MAX, &name->shown))
        return false;
    name->key = name->shown ? call_name_key(call, name->shown) : "";
    if (!name->key[0])
        return call_fail(call, ERROR_INVALID_FIELD, "A name needs at least one visible character.");
    return !is_reserved(name->key) ||
           call_fail(call, ERROR_NAME_TAKEN, "The name %s is reserved. Choose another.",
                     name->shown);
}
