// gzip for large replies.
#include <zlib.h>

#include "server/http/connection.h"

enum {
    WALL_SIZE_MAX = 64,         // what a flush can add to zlib's bound
    GZIP_WINDOW_BITS = 15 + 16, // zlib's way to ask for a gzip wrapper
    MEMORY_LEVEL = 8
};

bool http_accepts_gzip(const struct exchange *exchange)
{
    const char *codings = http_header(exchange, "accept-encoding");
    const char *gzip = codings ? strstr(codings, "gzip") : NULL;
    if (!gzip)
        return false;
    const char *weight = gzip + strcspn(gzip, ",=");
    return *weight != '=' || strtod(weight + 1, NULL) > 0;
}

// Or 0 if there is none.
static size_t next_wall(const struct packed_body *body, size_t after)
{
    if (!body->has_wall_after_each_line)
        return body->wall > after ? body->wall : 0;
    const char *end = memchr(body->bytes.data + after, '\n', body->bytes.size - after);
    return end ? (size_t)(end - body->bytes.data) + 1 : 0;
}

// At the fastest level, since this may run on the loop.
static bool compress_into(struct buffer *out, const struct packed_body *body)
{
    z_stream stream = {.next_in = (Bytef *)body->bytes.data};
    if (deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, GZIP_WINDOW_BITS, MEMORY_LEVEL,
                     Z_DEFAULT_STRATEGY) != Z_OK)
        return false;
    stream.avail_out = (uInt)deflateBound(&stream, body->bytes.size);
    for (size_t wall = 0; (wall = next_wall(body, wall));)
        stream.avail_out += WALL_SIZE_MAX;
    stream.next_out = (Bytef *)buffer_reserve(out, stream.avail_out);
    for (size_t wall = 0; (wall = next_wall(body, wall));) {
        stream.avail_in = (uInt)(wall - stream.total_in);
        deflate(&stream, Z_FULL_FLUSH);
    }
    stream.avail_in = (uInt)(body->bytes.size - stream.total_in);
    bool finished = deflate(&stream, Z_FINISH) == Z_STREAM_END;
    out->size = stream.total_out;
    deflateEnd(&stream);
    return finished;
}

void http_pack(struct packed_body *body, bool accepts_gzip)
{
    struct buffer compressed = {0};
    body->is_compressed = accepts_gzip && body->bytes.size >= HTTP_WORTH_COMPRESSING &&
                          compress_into(&compressed, body);
    buffer_free(body->is_compressed ? &body->bytes : &compressed);
    if (body->is_compressed)
        body->bytes = compressed;
}

void http_reply_packed(struct exchange *exchange, int status, const char *type,
                       struct packed_body *body)
{
    if (body->is_compressed || body->bytes.size >= HTTP_WORTH_COMPRESSING)
        http_add_header(exchange, "Vary", "Accept-Encoding");
    if (body->is_compressed)
        http_add_header(exchange, "Content-Encoding", "gzip");
    reply_with_buffer(connection_of(exchange), status, type, &body->bytes);
}
