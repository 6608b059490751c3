#include "common/base/encoding.h"

#include <unicode/ucnv.h>
#include <unicode/ustring.h>

#include "common/base/memory.h"

enum {
    UTF8_BYTES_A_UNIT = 3
};

static const char BYTE_ORDER_MARK[] = "\xEF\xBB\xBF";

// Only a name in ICU's table is opened, since ICU takes any other for the path of a data file.
static UConverter *open_converter(const char *name)
{
    UErrorCode status = U_ZERO_ERROR;
    const char *listed = ucnv_getAlias(name, 0, &status);
    return listed ? ucnv_open(listed, &status) : NULL;
}

bool encoding_is_known(const char *name)
{
    UConverter *converter = open_converter(name);
    bool known = converter != NULL;
    ucnv_close(converter);
    return known;
}

// On failure `text` has all that came before the bytes at fault.
static bool convert(UConverter *converter, struct bytes file, struct buffer *text)
{
    size_t room = 2 * file.size + 1; // a character has a byte or more, and two units at most
    UChar *units = memory_resize(NULL, room * sizeof *units);
    UChar *end = units;
    UErrorCode status = U_ZERO_ERROR;
    ucnv_setToUCallBack(converter, UCNV_TO_U_CALLBACK_STOP, NULL, NULL, NULL, &status);
    if (file.size > 0)
        ucnv_toUnicode(converter, &end, units + room, &file.data, file.data + file.size, NULL, true,
                       &status);

    int32_t count = (int32_t)(end - units);
    int32_t capacity = UTF8_BYTES_A_UNIT * count;
    int32_t size = 0;
    UErrorCode written = U_ZERO_ERROR;
    u_strToUTF8(buffer_reserve(text, (size_t)capacity), capacity, &size, units, count, &written);
    text->size = (size_t)size;
    free(units);
    return U_SUCCESS(status) && U_SUCCESS(written);
}

// Drops the mark and makes each line end in LF, as far as the first NUL. False if there is one.
static bool tidy_lines(struct buffer *text, int *last_line)
{
    const char *from = buffer_text(text);
    const char *end = from + text->size;
    char *to = text->data;
    if (strncmp(from, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0)
        from += strlen(BYTE_ORDER_MARK);
    for (*last_line = 1; *from; from++, to++) {
        if (from[0] == '\r' && from[1] == '\n')
            from++;
        *to = (char)(*from == '\r' ? '\n' : *from);
        *last_line += *to == '\n';
    }
    buffer_extend_to(text, to);
    return from == end;
}

const char *encoding_of_mark(struct bytes file)
{
    UErrorCode status = U_ZERO_ERROR;
    return ucnv_detectUnicodeSignature(file.data, (int32_t)file.size, NULL, &status);
}

bool encoding_decode(struct bytes file, const char *declared, const char *way_out,
                     struct buffer *text, struct error *error)
{
    const char *name = encoding_of_mark(file);
    if (name)
        way_out = "The file is marked as being in that encoding, so type that line again.";
    else
        name = declared ? declared : "UTF-8";
    UConverter *converter = open_converter(name);
    if (!converter)
        return error_set(error, ERROR_INVALID_FIELD,
                         "There is no encoding \"%.60s\". Names are such as windows-1252.", name);
    bool converted = convert(converter, file, text);
    ucnv_close(converter);
    int line = 0;
    return (tidy_lines(text, &line) && converted) ||
           error_set(error, ERROR_INVALID_FIELD, "Line %d is not text in %.60s. %s", line, name,
                     way_out);
}
