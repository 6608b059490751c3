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

size_t utf8_sound_size(const char *text, size_t size)
{
    size_t sound = 0;
    while (sound < size && text[sound]) {
        size_t step =
            (signed char)text[sound] > 0 ? 1 : utf8_character_size(text + sound, size - sound);
        if (step == 0)
            break;
        sound += step;
    }
    return sound;
}

void utf8_mend_bytes(char *text, size_t size)
{
    for (size_t at = 0; (at += utf8_sound_size(text + at, size - at)) < size;)
        text[at++] = '?';
}

void utf8_mend(char *text)
{
    utf8_mend_bytes(text, strlen(text));
}

size_t utf8_length(const char *text)
{
    size_t length = 0;
    for (; *text; text++)
        length += ((unsigned char)*text & 0xC0) != 0x80;
    return length;
}
