// A letter in the form that its channel takes. Each fills a transfer's destination, headers and
// body.
#pragma once

#include "server/notify/transfer.h"
#include "server/notify/wording.h"

enum {
    WEBHOOK_SECRET_SIZE = 51
};

// "whsec_" and 256 random bits in base 64.
void webhook_make_secret(char secret[WEBHOOK_SECRET_SIZE]);

struct push_identity;

// `arena` must last as long as the transfer.
void push_compose(struct transfer *transfer, const struct letter *letter,
                  struct push_identity *identity, struct arena *arena);
// Likewise, for any other channel with a URL.
void webhook_compose(struct transfer *transfer, const struct letter *letter, struct arena *arena);
void mail_compose(struct transfer *transfer, const struct letter *letter, const char *from);
