#include "server/runtime/looks.h"

#include <stdlib.h>
#include <unicode/uchar.h>

#include "common/base/unicode.h"
#include "common/base/utf8.h"
#include "server/runtime/lines.h"
#include "server/runtime/text.h"

// Unicode calls these letters or symbols, but they are drawn as a gap.
static bool is_blank(int32_t character)
{
    switch (character) {
    case 0x2800:  // Braille pattern blank
    case 0x303F:  // ideographic half fill space
    case 0xFFFC:  // object replacement character
    case 0x13441: // Egyptian hieroglyph full blank
    case 0x13442: // and half blank
    case 0x1D159: // musical null notehead
        return true;
    default:
        return u_isUWhiteSpace(character);
    }
}

static bool is_invisible(int32_t character)
{
    return u_hasBinaryProperty(character, UCHAR_DEFAULT_IGNORABLE_CODE_POINT) ||
           u_charType(character) == U_FORMAT_CHAR || character == 0x16FE4; // Khitan filler
}

// False if that is nothing but accents, with no letter to stand on.
static bool append_what_shows(struct buffer *out, const char *text)
{
    bool has_body = false;
    bool owes_space = false;
    for (int32_t character; (character = utf8_next(&text)) > 0;) {
        if (is_blank(character)) {
            owes_space = out->size > 0;
        } else if (!is_invisible(character)) {
            if (owes_space)
                buffer_append_char(out, ' ');
            owes_space = false;
            has_body |= !(U_GET_GC_MASK(character) & (U_GC_MN_MASK | U_GC_ME_MASK));
            utf8_append(out, character);
        }
    }
    return has_body;
}

// A skeleton may have capitals, as "O" for a zero, and their small letters have skeletons in turn.
static const char *caseless_skeleton(struct arena *arena, const char *text)
{
    char *first = unicode_skeleton(text);
    char *folded = unicode_normalize(UNICODE_FOLDED, first);
    char *second = unicode_skeleton(folded);
    const char *kept = arena_copy_text(arena, second);
    free(first);
    free(folded);
    free(second);
    return kept;
}

struct looks looks_of(struct arena *arena, const char *name)
{
    struct buffer shown = {0};
    struct looks looks = {"", ""};
    if (append_what_shows(&shown, name)) {
        looks.typed = caseless_skeleton(arena, buffer_text(&shown));
        looks.small = caseless_skeleton(arena, line_key(arena, buffer_text(&shown)));
    }
    buffer_free(&shown);
    return looks;
}

bool looks_alike(struct looks left, struct looks right)
{
    return text_equal(left.typed, right.typed) || text_equal(left.typed, right.small) ||
           text_equal(left.small, right.typed) || text_equal(left.small, right.small);
}
