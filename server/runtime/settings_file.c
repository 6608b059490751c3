// Reads an INI file as editors really save one: any line ending, a byte-order mark, UTF-16,
// indented lines, and values in quotes.
#include <ctype.h>
#include <errno.h>
#include <ini.h>
#include <stdio.h>

#include "common/base/utf8.h"
#include "server/runtime/settings.h"
#include "server/runtime/text.h"

enum {
    FILE_SIZE_MAX = 64 * 1024
};

struct reader {
    struct settings *settings;
    char *text; // of the current line
    char *rest;
    int line;
    int failed_line;
    struct error *error;
};

static bool read_whole(const char *path, struct buffer *content, struct error *error)
{
    FILE *file = fopen(path, "rb");
    if (file)
        content->size =
            fread(buffer_reserve(content, FILE_SIZE_MAX + 1), 1, FILE_SIZE_MAX + 1, file);
    bool read = (file && !ferror(file)) ||
                error_set(error, ERROR_BAD_REQUEST, "Cannot read %s: %s.", path, strerror(errno));
    if (file)
        fclose(file);
    return read && (content->size <= FILE_SIZE_MAX ||
                    error_set(error, ERROR_BAD_REQUEST, "%s is over 64 KB.", path));
}

static void convert_if_utf16(struct buffer *content)
{
    const uint8_t *bytes = (const uint8_t *)content->data;
    if (content->size < 2 ||
        !((bytes[0] == 0xFF && bytes[1] == 0xFE) || (bytes[0] == 0xFE && bytes[1] == 0xFF)))
        return;
    size_t high = bytes[0] == 0xFF;
    struct buffer converted = {0};
    int32_t lead = 0;
    for (size_t i = 2; i + 1 < content->size; i += 2) {
        int32_t unit = bytes[i + high] << 8 | bytes[i + 1 - high];
        if ((unit & 0xFC00) == 0xD800) {
            lead = unit & 0x3FF;
            continue;
        }
        if ((unit & 0xFC00) == 0xDC00)
            unit = 0x10000 + (lead << 10) + (unit & 0x3FF);
        utf8_append(&converted, unit);
    }
    buffer_free(content);
    *content = converted;
}

// Text that was copied from a web page has them where it seems to have spaces.
static void replace_no_break_spaces(char *text)
{
    while ((text = strstr(text, "\xC2\xA0"))) {
        *text = ' ';
        memmove(text + 1, text + 2, strlen(text + 2) + 1);
    }
}

// Trimmed, since inih would take an indented line to continue the one before.
static char *next_line(char *line, int size, void *stream)
{
    struct reader *reader = stream;
    if (!*reader->rest || reader->failed_line)
        return NULL;
    char *start = reader->rest;
    char *end = start + strcspn(start, "\r\n");
    reader->rest = end + (end[0] == '\r' && end[1] == '\n' ? 2 : *end != '\0');
    *end = '\0';
    reader->line++;
    replace_no_break_spaces(start);
    reader->text = text_trim(start);
    // A byte short, or newer versions of inih would skip on in search of the line's end.
    text_copy(line, (size_t)size - 1, reader->text);
    return line;
}

// Removes quotes, and a comment: a # or ; that follows a space and is not in the quotes.
static char *bare_value(char *text)
{
    char *start = text + strspn(text, " \t");
    char *closing = *start == '"' || *start == '\'' ? strchr(start + 1, *start) : NULL;
    char *end = closing ? closing + 1 : text;
    while (*end && !(isblank((unsigned char)end[0]) && (end[1] == '#' || end[1] == ';')))
        end++;
    *end = '\0';
    char *value = text_trim(text);
    if (!closing || closing[1])
        return value;
    *closing = '\0';
    return value + 1;
}

// The value comes from the whole line, since inih cuts long ones and knows nothing of quotes.
static int take_setting(void *user, const char *section, const char *key, const char *cut_value)
{
    (void)cut_value;
    struct reader *reader = user;
    char *separator = strpbrk(reader->text, "=:");
    if (!separator)
        return 0;
    char name[64];
    TEXT_COPY(name, section);
    if (!settings_set(reader->settings, text_trim(name), key, bare_value(separator + 1),
                      reader->error))
        reader->failed_line = reader->line;
    return 1;
}

static bool parse(struct settings *settings, const char *path, struct buffer *content,
                  struct error *error)
{
    convert_if_utf16(content);
    struct reader reader = {.settings = settings, .rest = buffer_text(content), .error = error};
    if (strlen(reader.rest) != content->size)
        return error_set(error, ERROR_BAD_REQUEST, "%s is not text. Save it as UTF-8.", path);
    int malformed_line = ini_parse_stream(next_line, &reader, take_setting, &reader);
    if (malformed_line)
        return error_set(error, ERROR_BAD_REQUEST,
                         "%s, line %d: Expected [section] or key = value.", path, malformed_line);
    return !reader.failed_line || error_set(error, error->kind, "%s, line %d: %s", path,
                                            reader.failed_line, error->detail);
}

bool settings_read_file(struct settings *settings, const char *path, struct error *error)
{
    struct buffer content = {0};
    bool valid = read_whole(path, &content, error) && parse(settings, path, &content, error);
    buffer_free(&content);
    return valid;
}
