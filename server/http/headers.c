// Reading a request's headers.
#include "server/http/connection.h"
#include "server/runtime/text.h"

const char *http_header(const struct exchange *exchange, const char *name)
{
    if (connection_of(exchange)->parent)
        return subrequest_header(connection_of(exchange), name);
    const struct request *request = &connection_of(exchange)->request;
    // The last, since that is the one that a proxy in front of us has added.
    for (int i = request->header_count - 1; i >= 0; i--) {
        const char *given = request->head.data + request->headers[i].name.start;
        if (given[0] == name[0] && text_equal(given, name))
            return request->head.data + request->headers[i].value.start;
    }
    return NULL;
}

bool http_cookie(const struct exchange *exchange, const char *name, char *value, size_t size)
{
    size_t name_length = strlen(name);
    for (const char *pair = http_header(exchange, "cookie"); pair && *pair;) {
        size_t length = strcspn(pair, ";");
        if (strncmp(pair, name, name_length) == 0 && pair[name_length] == '=' &&
            length - name_length <= size) {
            text_copy(value, length - name_length, pair + name_length + 1);
            return true;
        }
        pair += length + strspn(pair + length, "; ");
    }
    return false;
}

bool http_tags_name(const char *tags, const char *etag)
{
    // A tag has its quotes, so it matches only whole, with or without a W/ in front.
    return tags && (text_equal(tags, "*") || strstr(tags, etag));
}

bool http_has_cached(const struct exchange *exchange, const char *etag)
{
    return http_tags_name(http_header(exchange, "if-none-match"), etag);
}
