// Reads an INI file: [section] lines, key = value lines, and comments. A value may be in quotes.
#include <ctype.h>
#include <errno.h>
#include <stdio.h>

#include "common/base/encoding.h"
#include "server/runtime/settings.h"
#include "server/runtime/text.h"

enum {
    FILE_SIZE_MAX = 64 * 1024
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

// Text that was copied from a web page has them where it seems to have spaces.
static void replace_no_break_spaces(char *text)
{
    while ((text = strstr(text, "\xC2\xA0"))) {
        *text = ' ';
        memmove(text + 1, text + 2, strlen(text + 2) + 1);
    }
}

static bool is_blank_or_comment(const char *text)
{
    text += strspn(text, " \t");
    return !*text || *text == '#' || *text == ';';
}

// Removes quotes, and a comment: a # or ; that follows a space and is not in the quotes. NULL if
// a quote is left open.
static char *bare_value(char *text)
{
    char *start = text + strspn(text, " \t");
    bool is_quoted = *start == '"' || *start == '\'';
    char *closing = is_quoted ? strchr(start + 1, *start) : NULL;
    if (is_quoted && !closing)
        return NULL;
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

static bool read_line(struct settings *settings, char *line, const char **section,
                      struct error *error)
{
    if (is_blank_or_comment(line))
        return true;
    bool is_heading = line[0] == '[';
    char *mark = strpbrk(line, is_heading ? "]" : "=:");
    if (!mark || (is_heading && !is_blank_or_comment(mark + 1)))
        return error_set(error, ERROR_BAD_REQUEST, "Expected [section] or key = value.");
    *mark = '\0';
    if (is_heading) {
        *section = text_trim(line + 1);
        return true;
    }
    if (!*section)
        return error_set(error, ERROR_BAD_REQUEST, "A [section] must come before the first key.");
    const char *value = bare_value(mark + 1);
    if (!value)
        return error_set(error, ERROR_BAD_REQUEST,
                         "The value's quote is never closed. If it is part of the value, put the "
                         "whole in quotes of the other kind.");
    return settings_set(settings, *section, text_trim(line), value, error);
}

static bool read_lines(struct settings *settings, const char *path, char *text, struct error *error)
{
    const char *section = NULL;
    replace_no_break_spaces(text);
    for (int number = 1; text; number++) {
        if (!read_line(settings, text_trim(strsep(&text, "\n")), &section, error))
            return error_set(error, error->kind, "%s, line %d: %s", path, number, error->detail);
    }
    return true;
}

bool settings_read_file(struct settings *settings, const char *path, struct error *error)
{
    struct buffer content = {0};
    struct buffer text = {0};
    bool valid =
        read_whole(path, &content, error) &&
        (encoding_decode(buffer_bytes(&content), NULL, "Save the file as UTF-8.", &text, error) ||
         error_set(error, error->kind, "%s: %s", path, error->detail)) &&
        read_lines(settings, path, buffer_text(&text), error);
    buffer_free(&content);
    buffer_free(&text);
    return valid;
}
