#include "server/runtime/ids.h"

#include <ctype.h>
#include <limits.h>

#include "server/runtime/text.h"
#include "tests/unit/support/test.h"

TEST(ids_and_tokens_use_every_letter_and_digit_and_nothing_else)
{
    bool seen[UCHAR_MAX + 1] = {0};
    char previous[ID_SIZE] = "";
    for (int i = 0; i < 200; i++) {
        char id[ID_SIZE];
        char token[TOKEN_SIZE];
        id_generate(id);
        token_generate(token);
        ck_assert_uint_eq(strlen(id), ID_SIZE - 1);
        ck_assert_uint_eq(strlen(token), TOKEN_SIZE - 1);
        ck_assert_str_ne(id, previous);
        TEXT_COPY(previous, id);
        for (const char *at = token; *at; at++)
            seen[(unsigned char)*at] = true;
    }
    for (int character = 0; character <= UCHAR_MAX; character++)
        ck_assert_int_eq(seen[character], isalnum(character) != 0);
}

// Stored tokens are in this form, so it may never change. The value is from Python's hashlib.
TEST(a_digest_is_blake2b_of_the_length_and_the_text)
{
    char digest[DIGEST_SIZE];
    digest_text(digest, "abc");
    ck_assert_str_eq(digest, "9ac03a042a7532c64932ca459bbc35c6d95975e97e283ee3");
}

TEST(the_borders_between_parts_count)
{
    char left[DIGEST_SIZE];
    char right[DIGEST_SIZE];
    digest_parts(left, (struct bytes[]){text_bytes("ab"), text_bytes("c"), {0}}, 3);
    digest_parts(right, (struct bytes[]){text_bytes("a"), text_bytes("bc"), {0}}, 3);
    ck_assert_str_ne(left, right);
}

TEST(secrets_are_equal_only_in_full)
{
    ck_assert(secrets_equal("secret", "secret"));
    ck_assert(!secrets_equal("secret", "secreT"));
    ck_assert(!secrets_equal("secre", "secret"));
    ck_assert(!secrets_equal("secret", ""));
}
