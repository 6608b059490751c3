#include "server/notify/addresses.h"

#include <ctype.h>
#include <curl/curl.h>
#include <netinet/in.h>
#include <strings.h>

#include "common/base/memory.h"
#include "server/runtime/networks.h"

#define LETTERS_AND_DIGITS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"

enum {
    MAILBOX_SIZE_MAX = 64,
    EMBEDDED_IPV4_OFFSET = 12
};

static const struct network reserved_ipv4[] = {
    {{0}, 8},                 // this host
    {{10}, 8},                // private
    {{100, 64}, 10},          // carriers' NAT, and some VPNs
    {{127}, 8},               // loopback
    {{168, 63, 129, 16}, 32}, // Azure's own services, to its machines
    {{169, 254}, 16},         // link-local, with clouds' metadata
    {{172, 16}, 12},          // private
    {{192, 0, 0}, 24},        // protocols
    {{192, 0, 2}, 24},        // documentation
    {{192, 88, 99}, 24},      // 6to4 relays
    {{192, 168}, 16},         // private
    {{198, 18}, 15},          // benchmarks
    {{198, 51, 100}, 24},     // documentation
    {{203, 0, 113}, 24},      // documentation
    {{224}, 3},               // multicast, unassigned and broadcast
};

static const struct network embedding_ipv4[] = {
    {{[10] = 0xFF, 0xFF}, 96},      // mapped
    {{0x00, 0x64, 0xFF, 0x9B}, 96}, // NAT64
};

static const struct network global_ipv6 = {{0x20}, 3};

static const struct network reserved_global_ipv6[] = {
    {{0x20, 0x01}, 23},             // protocols, with Teredo
    {{0x20, 0x01, 0x0D, 0xB8}, 32}, // documentation
    {{0x20, 0x02}, 16},             // 6to4
    {{0x3F, 0xFF}, 20},             // documentation
};

static bool ipv4_is_public(const uint8_t *address)
{
    return !networks_hold(reserved_ipv4, COUNT_OF(reserved_ipv4), address);
}

bool ip_is_public(const struct sockaddr *address)
{
    if (address->sa_family == AF_INET)
        return ipv4_is_public((const uint8_t *)&((const struct sockaddr_in *)address)->sin_addr);
    if (address->sa_family != AF_INET6)
        return false;
    const uint8_t *bytes = ((const struct sockaddr_in6 *)address)->sin6_addr.s6_addr;
    if (networks_hold(embedding_ipv4, COUNT_OF(embedding_ipv4), bytes))
        return ipv4_is_public(bytes + EMBEDDED_IPV4_OFFSET);
    return networks_hold(&global_ipv6, 1, bytes) &&
           !networks_hold(reserved_global_ipv6, COUNT_OF(reserved_global_ipv6), bytes);
}

// Skips words of those characters with single dots between. NULL if one is empty.
static const char *skip_dotted(const char *text, const char *characters)
{
    for (size_t length; (length = strspn(text, characters)) > 0; text += length + 1) {
        if (text[length] != '.')
            return text + length;
    }
    return NULL;
}

bool mail_address_is_valid(const char *address)
{
    // Not % or !, with which some relays route to another address.
    const char *at = skip_dotted(address, LETTERS_AND_DIGITS "#$&'*+-/=^_`{|}~");
    if (!at || *at != '@' || at - address > MAILBOX_SIZE_MAX)
        return false;
    const char *end = skip_dotted(at + 1, LETTERS_AND_DIGITS "-");
    return end && !*end && strchr(at, '.') && end - address <= MAIL_ADDRESS_SIZE_MAX;
}

void mail_address_fold(struct buffer *out, const char *address)
{
    size_t name_length = strcspn(address, "+@");
    size_t at = strcspn(address, "@");
    for (size_t i = 0; address[i]; i++) {
        if (i >= at || (i < name_length && address[i] != '.'))
            buffer_append_char(out, (char)tolower((unsigned char)address[i]));
    }
}

bool url_is_valid(const char *url, const char *scheme)
{
    for (const char *at = url; *at; at++) {
        if (!isgraph((unsigned char)*at))
            return false;
    }
    if (strlen(url) > URL_SIZE_MAX || strncasecmp(url, scheme, strlen(scheme)) != 0)
        return false;
    const char *rest = url + strlen(scheme);
    rest += tolower((unsigned char)*rest) == 's';
    CURLU *parts = memory_require(curl_url());
    bool is_valid = strncmp(rest, "://", 3) == 0 && rest[3] != '/' &&
                    curl_url_set(parts, CURLUPART_URL, url, 0) == CURLUE_OK;
    curl_url_cleanup(parts);
    return is_valid;
}
