// Unicode's normal forms and look-alikes, by ICU. Each takes well-formed UTF-8, and returns text
// for the caller to free.
#pragma once

enum unicode_form {
    UNICODE_COMPOSED, // NFC
    UNICODE_PLAIN,    // NFKC: also with no wide letters or ligatures
    UNICODE_FOLDED    // NFKC_Casefold: also with no capitals or invisible characters
};

// Takes time by the square of a run of accents, so bound the text first.
char *unicode_normalize(enum unicode_form form, const char *text);

// Equal for texts that look alike (UTS 39). It may change with `unicode_data_version`.
char *unicode_skeleton(const char *text);
// Rises with each release of ICU.
int unicode_data_version(void);
