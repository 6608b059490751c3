#include "common/base/utf8.h"

#include <string.h>
#include <unicode/utf8.h>

static int32_t read_character(const char *text, size_t available, size_t *size)
{
    int32_t length = available < U8_MAX_LENGTH ? (int32_t)available : U8_MAX_LENGTH;
    int32_t taken = 0;
    UChar32 character = U_SENTINEL;
    if (length > 0)
        U8_NEXT((const uint8_t *)text, taken, length, character);
    *size = (size_t)taken;
    return character;
}

size_t utf8_character_size(const char *text, size_t available)
{
    size_t size = 0;
    return read_character(text, available, &size) < 0 ? 0 : size;
}

int32_t utf8_next(const char **text)
{
    size_t size = 0;
    if (!**text)
        return 0;
    int32_t character = read_character(*text, strnlen(*text, U8_MAX_LENGTH), &size);
    *text += size;
    return character;
}

void utf8_append(struct buffer *out, int32_t character)
{
    uint8_t bytes[U8_MAX_LENGTH];
    size_t size = 0;
    U8_APPEND_UNSAFE(bytes, size, (uint32_t)character);
    buffer_append(out, bytes, size);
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
