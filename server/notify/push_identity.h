// Who this server is to browsers and their push services (RFC 8292).
#pragma once

#include "server/notify/push_crypto.h"
#include "server/store/store.h"

// Reads the key from the database, or makes it on the first start, and waits for that.
struct push_identity *push_identity_load(struct runtime *runtime, struct store *store,
                                         struct error *error);
void push_identity_free(struct push_identity *identity);

// In base64url, as a browser takes it.
const char *push_identity_public_key(const struct push_identity *identity);

// The Authorization header's value for the push service at `origin`, until the next call. NULL if
// the stored key is damaged. Only one thread may use it.
const char *push_identity_authorize(struct push_identity *identity, const char *origin,
                                    const char *contact, int64_t now);
