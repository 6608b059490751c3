#include "common/board/text.h"

#include <limits.h>
#include <stdlib.h>
#include <unicode/uchar.h>

#include "common/base/buffer.h"
#include "common/base/json_fields.h"
#include "common/base/memory.h"
#include "common/base/unicode.h"
#include "common/base/utf8.h"

enum {
    COMPOSED_BYTES_MAX = 1024,
    ACCENTS_IN_A_ROW_MAX = 30, // as in Unicode's stream-safe text
    FOLDED_BYTES_MAX = 127,    // longer than any key or word that is accepted
    COMPARED_BYTES_MAX = 64
};

static bool is_space(int32_t character)
{
    return U_GET_GC_MASK(character) & (U_GC_Z_MASK | U_GC_CC_MASK);
}

// Joiners, which some scripts need, are kept.
static bool is_invisible(int32_t character)
{
    bool joiner = character == 0x200C || character == 0x200D;
    return (u_charType(character) == U_FORMAT_CHAR && !joiner) || character == 0xFFFE ||
           character == 0xFFFF;
}

// Composing takes time by the square of a run of accents. No text that is accepted is too long.
static bool needs_composing(struct buffer *text)
{
    const char *at = buffer_text(text);
    bool is_ascii = true;
    for (int run = 0; *at && text->size <= COMPOSED_BYTES_MAX;) {
        int32_t character = utf8_next(&at);
        is_ascii = is_ascii && character < 0x80;
        run = u_getCombiningClass(character) > 0 ? run + 1 : 0;
        if (run > ACCENTS_IN_A_ROW_MAX)
            return false;
    }
    return !is_ascii;
}

// As most of a sheet's cells are.
static bool is_one_plain_word(const char *text)
{
    while (*text > ' ' && *text < 0x7F)
        text++;
    return *text == '\0';
}

static char *tidy(const char *text, bool fold, bool is_composed)
{
    if (!fold && is_one_plain_word(text))
        return memory_copy_text(text);
    struct buffer out = {0};
    bool after_space = false;
    const char *at = text;
    for (int32_t character; (character = utf8_next(&at)) > 0;) {
        if (is_space(character)) {
            after_space = out.size > 0;
        } else if (!is_invisible(character)) {
            if (after_space)
                buffer_append_char(&out, ' ');
            after_space = false;
            utf8_append(&out, fold ? u_tolower(character) : character);
        }
    }
    if ((is_composed && strcmp(buffer_text(&out), text) == 0) || !needs_composing(&out))
        return buffer_text(&out);
    char *composed = unicode_normalize(fold ? UNICODE_PLAIN : UNICODE_COMPOSED, buffer_text(&out));
    buffer_free(&out);
    return composed;
}

char *typed_text_tidy(const char *text)
{
    return tidy(text, false, false);
}

char *typed_text_fold(const char *text)
{
    // Making a character plain can give a capital or a space: the trade mark sign becomes "TM".
    char *plain = tidy(text, true, false);
    if (strlen(plain) > FOLDED_BYTES_MAX)
        return plain;
    char *folded = tidy(plain, true, true);
    free(plain);
    return folded;
}

bool typed_text_to_int(const char *text, int max, int *value)
{
    char spelling[COMPARED_BYTES_MAX];
    size_t length = strspn(text, "0123456789.,+e");
    if (length == 0 || text[length] || length >= sizeof spelling)
        return false;
    for (size_t i = 0; i <= length; i++)
        spelling[i] = (char)(text[i] == ',' ? '.' : text[i]);
    char *end = NULL;
    double number = strtod(spelling, &end);
    if (*end || number > max || number != (int)number)
        return false;
    *value = (int)number;
    return true;
}

bool typed_text_to_bool(const char *text, bool *value)
{
    // A spreadsheet saves TRUE and FALSE in its own language.
    static const char *const yes[] = {"true", "yes",       "y",          "t",    "x",
                                      "✓",    "✔",         "wahr",       "vrai", "vero",
                                      "waar", "verdadero", "verdadeiro", NULL};
    static const char *const no[] = {"",       "false", "no",    "n",      "f", "-",
                                     "falsch", "faux",  "falso", "onwaar", NULL};
    int number = 0;
    bool known = typed_text_to_int(text, 1, &number) || words_find(no, text) >= 0;
    *value = known ? number == 1 : words_find(yes, text) >= 0;
    return known || *value;
}

static int least(int a, int b)
{
    return a < b ? a : b;
}

// INT_MAX if the words are not alike. A slip adds, drops or changes a letter, or swaps two that
// stand together.
static int count_slips(const char *typed, const char *meant)
{
    int rows = (int)strnlen(typed, COMPARED_BYTES_MAX);
    int columns = (int)strnlen(meant, COMPARED_BYTES_MAX);
    int allowed = least((columns + 1) / 2, 3);
    if (abs(rows - columns) > allowed)
        return INT_MAX;
    int slips[COMPARED_BYTES_MAX + 1][COMPARED_BYTES_MAX + 1];
    for (int i = 0; i <= rows; i++) {
        // Further from the diagonal there are too many slips already.
        for (int j = i > allowed ? i - allowed - 1 : 0; j <= least(columns, i + allowed + 1); j++) {
            int best = i + j;
            if (abs(i - j) > allowed) {
                slips[i][j] = best;
                continue;
            }
            if (i > 0 && j > 0)
                best = least(least(slips[i - 1][j], slips[i][j - 1]) + 1,
                             slips[i - 1][j - 1] + (typed[i - 1] != meant[j - 1]));
            if (i > 1 && j > 1 && typed[i - 1] == meant[j - 2] && typed[i - 2] == meant[j - 1])
                best = least(best, slips[i - 2][j - 2] + 1);
            slips[i][j] = best;
        }
    }
    return slips[rows][columns] <= allowed ? slips[rows][columns] : INT_MAX;
}

const char *typed_text_likely(const char *typed, const char *const *words)
{
    const char *likely = NULL;
    for (int fewest = INT_MAX; *words; words++) {
        int slips = count_slips(typed, *words);
        if (slips < fewest) {
            fewest = slips;
            likely = *words;
        }
    }
    return likely;
}
