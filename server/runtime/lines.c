#include "server/runtime/lines.h"

#include <utf8proc.h>

#include "common/base/memory.h"
#include "common/base/utf8.h"
#include "server/runtime/text.h"

enum {
    // Longer text is refused before it is normalised, which is slow on long runs of accents.
    RAW_SIZE_MAX = 2048
};

static char *keep(struct arena *arena, utf8proc_uint8_t *text)
{
    char *kept = (char *)arena_copy_text(arena, memory_require(text));
    free(text);
    return kept;
}

bool line_check_encoding(const char *text, const char *what, struct error *error)
{
    for (const char *end = text + strlen(text); text < end;) {
        size_t size = utf8_character_size(text, (size_t)(end - text));
        if (size == 0)
            return error_set(error, ERROR_INVALID_FIELD, "The %s must be in UTF-8.", what);
        text += size;
    }
    return true;
}

const char *line_compose(struct arena *arena, const char *text)
{
    if (strlen(text) > RAW_SIZE_MAX)
        return text;
    return keep(arena, utf8proc_NFC((const utf8proc_uint8_t *)text));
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

const char *line_key(struct arena *arena, const char *text)
{
    if (strlen(text) > RAW_SIZE_MAX)
        return "";
    char *key = keep(arena, utf8proc_NFKC_Casefold((const utf8proc_uint8_t *)text));
    tidy(key);
    return key;
}

bool line_tidy(struct arena *arena, const char *text, const char *field, int length_max,
               const char **line, struct error *error)
{
    char *copy = (char *)arena_copy_text(arena, line_compose(arena, text));
    if (!tidy(copy))
        return error_set(error, ERROR_INVALID_FIELD,
                         "\"%s\" must be one line, with no control characters.", field);
    if (utf8_length(copy) > (size_t)length_max)
        return error_set(error, ERROR_INVALID_FIELD, "\"%s\" may have up to %d characters.", field,
                         length_max);
    *line = text_or_null(copy);
    return true;
}
