// Argon2id, on a thread of its own.
//
// Each address has one password on that thread at a time, and the rest wait in line. A try is
// counted as a guess when its turn comes, and taken back if it was right. So any number of right
// passwords may arrive together, while wrong ones gain nothing by it, and addresses take turns.
#pragma once

#include <sodium.h>

#include "server/api/call/call.h"
#include "server/runtime/pool.h"

struct hashers *passwords_start(struct runtime *runtime);
void passwords_close(struct hashers *hashers);

// These two are for any thread. A password is hashed in its composed form, memory allowing.
bool password_check_length(const char *password, struct error *error);
bool password_hash(const char *password, char hash[crypto_pwhash_STRBYTES]);

// The body's "password", if it will do as a new one.
bool call_require_new_password(struct call *call, const char **password);

// This and the next have steps.
bool call_hash_password(struct call *call, const char *password, const char **hash);

struct guess {
    const char *account; // tells one account from another, for the limit on guesses
    const char *password;
    bool is_right;
};
// Sets `is_right`. A NULL hash never matches, but takes as long, so that timing does not tell who
// has a password.
bool call_check_password(struct call *call, struct guess *guess, const char *hash);
