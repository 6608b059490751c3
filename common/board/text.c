#include "common/board/text.h"

#include <limits.h>
#include <stdlib.h>
#include <unicode/uchar.h>

#include "common/base/json_fields.h"
#include "common/base/memory.h"
#include "common/base/unicode.h"
#include "common/base/utf8.h"

enum {
    BYTE_ORDER_MARK = 0xFEFF,
    COMPOSED_BYTES_MAX = 1024,
    COMPARED_BYTES_MAX = 64
};

enum encoding {
    UTF_8,
    UTF_16_LITTLE,
    UTF_16_BIG,
    WINDOWS_1252
};

// Bytes 0x80 to 0x9F. The rest are as in Unicode.
static const uint16_t windows_1252[] = {
    0x20AC, 0x0081, 0x201A, 0x0192, 0x201E, 0x2026, 0x2020, 0x2021, 0x02C6, 0x2030, 0x0160,
    0x2039, 0x0152, 0x008D, 0x017D, 0x008F, 0x0090, 0x2018, 0x2019, 0x201C, 0x201D, 0x2022,
    0x2013, 0x2014, 0x02DC, 0x2122, 0x0161, 0x203A, 0x0153, 0x009D, 0x017E, 0x0178};

static bool starts_with(struct bytes file, const char *start)
{
    return file.size >= strlen(start) && memcmp(file.data, start, strlen(start)) == 0;
}

static enum encoding encoding_of(struct bytes file)
{
    if (starts_with(file, "\xFF\xFE"))
        return UTF_16_LITTLE;
    if (starts_with(file, "\xFE\xFF"))
        return UTF_16_BIG;
    if (starts_with(file, "\xEF\xBB\xBF"))
        return UTF_8;
    size_t zeros[2] = {0, 0};
    for (size_t i = 0; i < file.size; i++)
        zeros[i % 2] += file.data[i] == 0;
    if (zeros[0] + zeros[1] > file.size / 8)
        return zeros[1] > zeros[0] ? UTF_16_LITTLE : UTF_16_BIG;
    for (size_t at = 0, size = 0; at < file.size; at += size) {
        size = utf8_character_size(file.data + at, file.size - at);
        if (size == 0)
            return WINDOWS_1252;
    }
    return UTF_8;
}

static int32_t take_unit(struct bytes *rest, enum encoding encoding)
{
    const uint8_t *at = (const uint8_t *)rest->data;
    if (rest->size < 2)
        return -1;
    *rest = (struct bytes){rest->data + 2, rest->size - 2};
    return encoding == UTF_16_BIG ? at[0] << 8 | at[1] : at[1] << 8 | at[0];
}

// Negative if what follows is no character.
static int32_t take_character(struct bytes *rest, enum encoding encoding)
{
    if (encoding == UTF_16_LITTLE || encoding == UTF_16_BIG) {
        int32_t high = take_unit(rest, encoding);
        if (high < 0xD800 || high > 0xDFFF)
            return high;
        int32_t low = take_unit(rest, encoding);
        bool paired = high < 0xDC00 && low >= 0xDC00 && low <= 0xDFFF;
        return paired ? 0x10000 + ((high - 0xD800) << 10) + (low - 0xDC00) : -1;
    }
    int32_t character = (uint8_t)*rest->data;
    size_t size = encoding == UTF_8 ? utf8_character_size(rest->data, rest->size) : 1;
    char sequence[5] = "";
    if (size > 1)
        character = utf8_next(&(const char *){memcpy(sequence, rest->data, size)});
    else if (character >= 0x80 && character < 0xA0)
        character = windows_1252[character - 0x80];
    if (size == 0)
        return -1;
    *rest = (struct bytes){rest->data + size, rest->size - size};
    return character;
}

static void append_character(struct buffer *text, int32_t character)
{
    utf8_append(text, character);
}

bool typed_text_decode(struct bytes file, struct buffer *text, struct error *error)
{
    if (starts_with(file, "PK\x03\x04") || starts_with(file, "\xD0\xCF\x11\xE0"))
        return error_set(error, ERROR_INVALID_FIELD,
                         "This is a workbook or an archive. Save the sheet as CSV.");
    enum encoding encoding = encoding_of(file);
    int line = 1;
    for (int32_t before = 0, character = 0; file.size > 0; before = character) {
        character = take_character(&file, encoding);
        if (character <= 0)
            return error_set(error, ERROR_INVALID_FIELD,
                             "Line %d is not text in UTF-8, UTF-16 or Windows-1252.", line);
        if ((character == '\n' && before == '\r') || (character == BYTE_ORDER_MARK && !text->size))
            continue;
        line += character == '\r' || character == '\n';
        append_character(text, character == '\r' ? '\n' : character);
    }
    return true;
}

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

static char *tidy(const char *text, bool fold)
{
    struct buffer out = {0};
    struct bytes rest = {text, strlen(text)};
    bool after_space = false;
    for (int32_t character; rest.size > 0 && (character = take_character(&rest, UTF_8)) > 0;) {
        if (is_space(character)) {
            after_space = out.size > 0;
        } else if (!is_invisible(character)) {
            if (after_space)
                buffer_append_char(&out, ' ');
            after_space = false;
            append_character(&out, fold ? u_tolower(character) : character);
        }
    }
    // Composing takes time by the square of a run of accents, and nothing this long is accepted.
    if (out.size > COMPOSED_BYTES_MAX)
        return buffer_text(&out);
    char *composed = unicode_normalize(fold ? UNICODE_PLAIN : UNICODE_COMPOSED, buffer_text(&out));
    buffer_free(&out);
    return composed;
}

char *typed_text_tidy(const char *text)
{
    return tidy(text, false);
}

char *typed_text_fold(const char *text)
{
    // Making a character plain can give a capital or a space: the trade mark sign becomes "TM".
    char *plain = tidy(text, true);
    char *folded = tidy(plain, true);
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
        for (int j = 0; j <= columns; j++) {
            int best = i + j;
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
