#include "common/base/utf8.h"

#include <string.h>
#include <utf8proc.h>

size_t utf8_character_size(const char *text, size_t available)
{
    utf8proc_int32_t character = 0;
    utf8proc_ssize_t size =
        utf8proc_iterate((const utf8proc_uint8_t *)text, (utf8proc_ssize_t)available, &character);
    return size > 0 ? (size_t)size : 0;
}

void utf8_mend(char *text)
{
    for (size_t left = strlen(text); left > 0;) {
        size_t size = utf8_character_size(text, left);
        if (size == 0) {
            *text = '?';
            size = 1;
        }
        text += size;
        left -= size;
    }
}

size_t utf8_length(const char *text)
{
    size_t length = 0;
    for (; *text; text++)
        length += ((unsigned char)*text & 0xC0) != 0x80;
    return length;
}
