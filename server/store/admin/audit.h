// The record of what admins do and see. A note travels with a write, in its `then`, and is stored
// in the same transaction: the act and its record stand or fall together.
#pragma once

#include "server/store/store.h"

struct audit_note {
    int64_t at;
    const char *admin_id; // NULL for the command line
    const char *act;
    char game_id[ID_SIZE]; // these two may be ""
    char user_id[ID_SIZE];
    const char *reason;  // may be NULL
    struct bytes detail; // a JSON object, or empty
};

// Writes nothing but `then.audit`: for a look, which has no write to go with.
void store_add_audit_note(struct store *store, struct then then);
