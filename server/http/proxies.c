// Who the caller is, when a proxy has passed the request on.
#include "server/http/connection.h"
#include "server/runtime/log.h"
#include "server/runtime/text.h"

static bool is_trusted(const struct settings *settings, const struct in6_addr *address)
{
    return networks_hold(settings->proxies, settings->proxy_count, address->s6_addr);
}

void proxies_meet_peer(struct connection *connection)
{
    struct in6_addr address;
    if (!ip_parse(connection->peer, &address))
        return;
    ip_write(&address, connection->peer);
    connection->from_proxy = is_trusted(connection->server->settings, &address);
}

// Some proxies add the port: 192.0.2.1:5678, or [2001:db8::1]:5678.
static bool parse_hop(const char *start, const char *end, struct in6_addr *address)
{
    char copy[2 * INET6_ADDRSTRLEN];
    if ((size_t)(end - start) >= sizeof copy)
        return false;
    text_copy(copy, (size_t)(end - start) + 1, start);
    char *hop = text_trim(copy);
    if (ip_parse(hop, address))
        return true;
    bool has_brackets = *hop == '[';
    hop[strcspn(hop, has_brackets ? "]" : ":")] = '\0';
    return ip_parse(hop + has_brackets, address);
}

// Each proxy appends its own peer, so a list is believed from its end back to the first stranger.
// True if all of it is our own proxies.
static bool follow(struct connection *connection, const char *list)
{
    for (const char *end = list + strlen(list); end > list; end -= end > list) {
        const char *start = end;
        while (start > list && start[-1] != ',')
            start--;
        struct in6_addr address;
        if (!parse_hop(start, end, &address))
            return false;
        ip_write(&address, connection->forwarded_for);
        connection->exchange.peer = connection->forwarded_for;
        if (!is_trusted(connection->server->settings, &address))
            return false;
        end = start;
    }
    return true;
}

void proxies_find_caller(struct connection *connection)
{
    const struct request *request = &connection->request;
    struct http_server *server = connection->server;
    if (!connection->from_proxy) {
        if (!server->warned_of_proxy && http_header(&connection->exchange, "x-forwarded-for")) {
            server->warned_of_proxy = true;
            log_line("X-Forwarded-For from %s is ignored. If that is your proxy, list it in "
                     "[server] trusted_proxies.",
                     connection->peer);
        }
        return;
    }
    for (int i = request->header_count - 1; i >= 0; i--) {
        const struct header *header = &request->headers[i];
        if (text_equal(request->head.data + header->name.start, "x-forwarded-for") &&
            !follow(connection, request->head.data + header->value.start))
            return;
    }
}
