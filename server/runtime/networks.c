#include "server/runtime/networks.h"

#include <arpa/inet.h>

#include "server/runtime/text.h"

enum {
    IPV4_OFFSET = 12,
    IPV4_BITS = 32,
    IPV6_BITS = 128
};

bool networks_hold(const struct network *networks, size_t count, const uint8_t *address)
{
    for (size_t i = 0; i < count; i++) {
        const struct network *network = &networks[i];
        size_t whole = (size_t)network->bits / 8;
        int rest = network->bits % 8;
        if (memcmp(address, network->prefix, whole) == 0 &&
            (rest == 0 || (address[whole] ^ network->prefix[whole]) >> (8 - rest) == 0))
            return true;
    }
    return false;
}

bool ip_parse(const char *text, struct in6_addr *address)
{
    *address = (struct in6_addr){.s6_addr = {[10] = 0xFF, 0xFF}};
    return inet_pton(AF_INET, text, address->s6_addr + IPV4_OFFSET) == 1 ||
           inet_pton(AF_INET6, text, address) == 1;
}

void ip_write(const struct in6_addr *address, char text[INET6_ADDRSTRLEN])
{
    if (IN6_IS_ADDR_V4MAPPED(address))
        inet_ntop(AF_INET, address->s6_addr + IPV4_OFFSET, text, INET6_ADDRSTRLEN);
    else
        inet_ntop(AF_INET6, address, text, INET6_ADDRSTRLEN);
}

bool network_parse(const char *text, struct network *network)
{
    char host[INET6_ADDRSTRLEN];
    size_t length = strcspn(text, "/");
    if (length >= sizeof host)
        return false;
    text_copy(host, length + 1, text);
    struct in6_addr address;
    int64_t most = strchr(host, ':') ? IPV6_BITS : IPV4_BITS;
    int64_t bits = most;
    if (!ip_parse(host, &address) ||
        (text[length] && !text_to_int(text + length + 1, 0, most, &bits)))
        return false;
    memcpy(network->prefix, address.s6_addr, sizeof network->prefix);
    network->bits = (int)(IPV6_BITS - most + bits);
    return true;
}
