#include "server/runtime/ids.h"

#include <sodium.h>

static void fill_randomly(char *text, size_t size)
{
    static const char alphabet[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
    uint32_t numbers[TOKEN_SIZE];
    randombytes_buf(numbers, size * sizeof *numbers);
    for (size_t i = 0; i + 1 < size; i++)
        text[i] = alphabet[numbers[i] % (sizeof alphabet - 1)];
    text[size - 1] = '\0';
}

void id_generate(char id[ID_SIZE])
{
    fill_randomly(id, ID_SIZE);
}

void token_generate(char token[TOKEN_SIZE])
{
    fill_randomly(token, TOKEN_SIZE);
}

void digest_parts(char digest[DIGEST_SIZE], const struct bytes *parts, size_t count)
{
    uint8_t hash[DIGEST_SIZE / 2];
    crypto_generichash_state state;
    crypto_generichash_init(&state, NULL, 0, sizeof hash);
    for (size_t i = 0; i < count; i++) {
        size_t size = parts[i].size;
        uint8_t length[] = {(uint8_t)size, (uint8_t)(size >> 8), (uint8_t)(size >> 16),
                            (uint8_t)(size >> 24)};
        crypto_generichash_update(&state, length, sizeof length);
        if (size > 0)
            crypto_generichash_update(&state, (const uint8_t *)parts[i].data, size);
    }
    crypto_generichash_final(&state, hash, sizeof hash);
    sodium_bin2hex(digest, DIGEST_SIZE, hash, sizeof hash);
}

void digest_text(char digest[DIGEST_SIZE], const char *text)
{
    digest_parts(digest, &(struct bytes){text, strlen(text)}, 1);
}

bool secrets_equal(const char *left, const char *right)
{
    size_t length = strlen(left);
    return length == strlen(right) && sodium_memcmp(left, right, length) == 0;
}
