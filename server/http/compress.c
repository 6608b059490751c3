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

// At the fastest level, since this may run on the loop.
static bool compress_into(struct buffer *out, struct bytes body, size_t wall)
{
    z_stream stream = {.next_in = (Bytef *)body.data, .avail_in = (uInt)wall};
    if (deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, GZIP_WINDOW_BITS, MEMORY_LEVEL,
                     Z_DEFAULT_STRATEGY) != Z_OK)
        return false;
    stream.avail_out = (uInt)deflateBound(&stream, body.size) + WALL_SIZE_MAX;
    stream.next_out = (Bytef *)buffer_reserve(out, stream.avail_out);
    if (wall > 0)
        deflate(&stream, Z_FULL_FLUSH);
    stream.avail_in += (uInt)(body.size - wall);
    bool finished = deflate(&stream, Z_FINISH) == Z_STREAM_END;
    out->size = stream.total_out;
    deflateEnd(&stream);
    return finished;
}

void http_pack(struct packed_body *body, bool accepts_gzip)
{
    struct buffer compressed = {0};
    body->is_compressed = accepts_gzip && body->bytes.size >= HTTP_WORTH_COMPRESSING &&
                          compress_into(&compressed, buffer_bytes(&body->bytes), body->wall);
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
