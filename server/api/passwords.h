// Argon2id, on a thread of its own.
#pragma once

#include <sodium.h>

#include "server/api/call.h"
#include "server/runtime/pool.h"

struct pool *passwords_start(struct runtime *runtime);

// These two are for any thread. A password is hashed in its composed form, memory allowing.
bool password_check_length(const char *password, struct error *error);
bool password_hash(const char *password, char hash[crypto_pwhash_STRBYTES]);

// The body's "password", if it will do as a new one.
bool call_require_new_password(struct call *call, const char **password);

// Each sets its last-but-one argument, and goes on with `next`.
bool call_hash_password(struct call *call, const char *password, const char **hash,
                        call_step *next);
// A NULL hash never matches, but takes as long, so that timing does not tell who has a password.
bool call_check_password(struct call *call, const char *password, const char *hash, bool *matches,
                         call_step *next);
