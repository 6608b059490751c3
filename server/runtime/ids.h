// Unguessable names, and digests to store in place of secrets. All are letters and digits.
#pragma once

#include <stdbool.h>

#include "common/base/buffer.h"

// Sizes include the NUL. An id has 130 random bits, and a token 256.
enum {
    ID_SIZE = 23,
    TOKEN_SIZE = 44,
    DIGEST_SIZE = 49
};

void id_generate(char id[ID_SIZE]);
void token_generate(char token[TOKEN_SIZE]);

// BLAKE2b of the parts, each with its length, so that their borders count.
void digest_parts(char digest[DIGEST_SIZE], const struct bytes *parts, size_t count);
void digest_text(char digest[DIGEST_SIZE], const char *text);

// Takes the same time wherever they differ.
bool secrets_equal(const char *left, const char *right);
