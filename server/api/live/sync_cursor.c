#include "server/api/live/sync_cursor.h"

#include <sodium.h>

#include "common/base/codec.h"

#define BASE64 sodium_base64_VARIANT_URLSAFE_NO_PADDING

static void code_cursor(struct codec *codec, struct sync_cursor *cursor)
{
    size_t length = strlen(cursor->after);
    code_format(codec, 1);
    CODE_UINT(codec, cursor->seen.number, INT64_MAX - 1);
    CODE_INT(codec, cursor->seen.mark, INT64_MIN, INT64_MAX);
    CODE_UINT(codec, cursor->settled_up_to, cursor->seen.number);
    CODE_UINT(codec, length, ID_SIZE - 1);
    code_bytes(codec, cursor->after, length);
    CODE_UINT(codec, cursor->count, SYNC_FOLLOWED_MAX);
    code_bytes(codec, cursor->fingerprints, (size_t)cursor->count * sizeof *cursor->fingerprints);
}

static int compare_fingerprints(const void *left, const void *right)
{
    return memcmp(left, right, sizeof(struct fingerprint));
}

bool sync_cursor_parse(struct sync_cursor *cursor, const char *text, struct arena *arena)
{
    size_t length = strlen(text);
    size_t size = 0;
    unsigned char *bytes = arena_alloc(arena, length);
    if (sodium_base642bin(bytes, length, text, length, NULL, &size, NULL, BASE64) != 0)
        return false;
    struct codec codec = {.in.rest = {(const char *)bytes, size}};
    code_cursor(&codec, cursor);
    qsort(cursor->fingerprints, (size_t)cursor->count, sizeof *cursor->fingerprints,
          compare_fingerprints);
    return decode_finished(&codec.in);
}

const char *sync_cursor_print(struct sync_cursor *cursor, struct arena *arena)
{
    struct buffer bytes = {0};
    code_cursor(&(struct codec){.out = &bytes}, cursor);
    size_t size = sodium_base64_encoded_len(bytes.size, BASE64);
    char *text = sodium_bin2base64(arena_alloc(arena, size), size,
                                   (const unsigned char *)bytes.data, bytes.size, BASE64);
    buffer_free(&bytes);
    return text;
}

bool sync_cursor_has(const struct sync_cursor *cursor, struct fingerprint fingerprint)
{
    return bsearch(&fingerprint, cursor->fingerprints, (size_t)cursor->count, sizeof fingerprint,
                   compare_fingerprints) != NULL;
}
