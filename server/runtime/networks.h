// IP addresses, and ranges of them.
#pragma once

#include <netinet/in.h>
#include <stdbool.h>

#include "common/base/buffer.h"

struct network {
    uint8_t prefix[16];
    int bits;
};

bool networks_hold(const struct network *networks, size_t count, const uint8_t *address);

// An IPv4 address is kept in its IPv6 form, ::ffff:a.b.c.d, so that both spellings are one.
bool ip_parse(const char *text, struct in6_addr *address);
void ip_write(const struct in6_addr *address, char text[INET6_ADDRSTRLEN]);
// "10.0.0.0/8", "fd00::/8" or one address, in that same form.
bool network_parse(const char *text, struct network *network);
