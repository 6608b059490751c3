#include "server/store/location.h"

static bool starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool store_is_postgres(const char *location)
{
    return starts_with(location, "postgres://") || starts_with(location, "postgresql://");
}

bool store_is_file(const char *location)
{
    return !strstr(location, "://") && !strstr(location, "password=") &&
           !starts_with(location, "postgres:") && !starts_with(location, "postgresql:");
}

const char *store_describe(const char *location, struct buffer *out)
{
    const char *scheme_end = strstr(location, "://");
    if (!scheme_end) {
        buffer_append_text(out, store_is_file(location) ? location : "...");
        return buffer_text(out);
    }
    // A password stands before an "@" or after a "?", and may hold either.
    const char *start = scheme_end + strlen("://");
    const char *end = start + strcspn(start, "?");
    const char *last_at = strrchr(start, '@');
    const char *host = last_at ? last_at + 1 : start;
    buffer_append(out, location, (size_t)(start - location));
    if (host < end)
        buffer_append(out, host, (size_t)(end - host));
    else
        buffer_append_text(out, "...");
    return buffer_text(out);
}
