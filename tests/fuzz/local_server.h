// A whole server in this process, on loopback and a fresh database. It sends no notices, so
// nothing that a target gives it can reach another host.
#pragma once

#include "common/base/buffer.h"

#define LOCAL_ADMIN_TOKEN "the-admin-token-of-the-fuzzer"

// Starts it, or starts it afresh. It stops when the process exits.
void local_server_reset(void);
// Sends the bytes on a new connection, hangs up, and gives all that comes back.
void local_server_exchange(struct bytes input, struct buffer *output);
