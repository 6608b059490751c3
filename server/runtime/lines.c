#include "server/runtime/lines.h"

#include <stdlib.h>
#include <unicode/uchar.h>

#include "common/base/unicode.h"
#include "common/base/utf8.h"
#include "server/runtime/text.h"

enum {
    // Longer text is refused before it is normalised, which is slow on long runs of accents.
    RAW_SIZE_MAX = 2048
};

static char *keep(struct arena *arena, char *text)
{
    char *kept = (char *)arena_copy_text(arena, text);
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
    return keep(arena, unicode_normalize(UNICODE_COMPOSED, text));
}

static bool is_space(int32_t character)
{
    return character == '\t' || u_charType(character) == U_SPACE_SEPARATOR;
}

// Those that break a line, or turn the text around them.
static bool is_disruptive(int32_t character)
{
    return (U_GET_GC_MASK(character) & (U_GC_CC_MASK | U_GC_ZL_MASK | U_GC_ZP_MASK)) ||
           (character >= 0x202A && character <= 0x202E) ||
           (character >= 0x2066 && character <= 0x2069);
}

// In place. False if it has a disruptive character, which is left there.
static bool tidy(char *text)
{
    bool is_plain = true;
    bool owes_space = false;
    char *out = text;
    for (const char *in = text_trim(text); *in;) {
        const char *start = in;
        int32_t character = utf8_next(&in);
        size_t size = (size_t)(in - start);
        if (is_space(character)) {
            owes_space = out != text;
        } else {
            is_plain = is_plain && !is_disruptive(character);
            if (owes_space)
                *out++ = ' ';
            owes_space = false;
            memmove(out, start, size);
            out += size;
        }
    }
    *out = '\0';
    return is_plain;
}

// Empties `run`.
static void append_folded(struct buffer *out, struct buffer *run)
{
    char *folded = unicode_normalize(UNICODE_FOLDED, buffer_text(run));
    buffer_append(out, folded, strlen(folded));
    free(folded);
    run->size = 0;
}

// Stored keys hold the unassigned code points of their names, some of which folding would drop.
static char *fold_assigned(struct arena *arena, const char *text)
{
    struct buffer folded = {0};
    struct buffer run = {0};
    for (int32_t character; (character = utf8_next(&text)) > 0;) {
        bool is_assigned = u_isdefined(character);
        if (!is_assigned)
            append_folded(&folded, &run);
        utf8_append(is_assigned ? &run : &folded, character);
    }
    append_folded(&folded, &run);
    buffer_free(&run);
    return keep(arena, buffer_text(&folded));
}

const char *line_key(struct arena *arena, const char *text)
{
    if (strlen(text) > RAW_SIZE_MAX)
        return "";
    char *key = fold_assigned(arena, text);
    tidy(key);
    return key;
}

bool line_tidy(struct arena *arena, const char *text, const char *field, int length_max,
               const char **line, struct error *error)
{
    char *copy = (char *)arena_copy_text(arena, line_compose(arena, text));
    if (!tidy(copy))
        return error_invalid(error, field, "\"%s\" must be one line, with no control characters.",
                             field);
    if (utf8_length(copy) > (size_t)length_max)
        return error_invalid(error, field, "\"%s\" may have up to %d characters.", field,
                             length_max);
    *line = text_or_null(copy);
    return true;
}
