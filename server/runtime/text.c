#include "server/runtime/text.h"

#include <ctype.h>

void text_copy(char *target, size_t size, const char *source)
{
    size_t length = source ? strnlen(source, size - 1) : 0;
    if (length > 0)
        memmove(target, source, length);
    target[length] = '\0';
}

bool text_to_int(const char *text, int64_t min, int64_t max, int64_t *value)
{
    int64_t number = 0;
    do {
        if (!isdigit((unsigned char)*text) || __builtin_mul_overflow(number, 10, &number) ||
            __builtin_add_overflow(number, *text - '0', &number))
            return false;
    } while (*++text);
    if (number < min || number > max)
        return false;
    *value = number;
    return true;
}

char *text_trim(char *text)
{
    size_t length = strlen(text);
    while (length > 0 && isspace((unsigned char)text[length - 1]))
        text[--length] = '\0';
    while (isspace((unsigned char)*text))
        text++;
    return text;
}

bool text_lists(const char *list, const char *word)
{
    static const char separators[] = ", \t";
    for (list += strspn(list, separators); *list; list += strspn(list, separators)) {
        size_t length = strcspn(list, separators);
        if (length == strlen(word) && memcmp(list, word, length) == 0)
            return true;
        list += length;
    }
    return false;
}

char *text_to_lower(char *text)
{
    for (char *letter = text; *letter; letter++)
        *letter = (char)tolower((unsigned char)*letter);
    return text;
}
