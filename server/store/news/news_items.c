#include "server/store/news/news_items.h"

#include "common/base/codec.h"

// A server that is cut off for longer must empty its caches.
#define NEWS_LIFE (10 * MINUTE)

int news_add_user(struct news *news, const char *user_id)
{
    if (!user_id[0])
        return -1;
    for (int i = 0; i < news->user_count; i++) {
        if (text_equal(news->user_ids[i], user_id))
            return i;
    }
    TEXT_COPY(news->user_ids[news->user_count], user_id);
    return news->user_count++;
}

static void encode_text(struct buffer *out, struct bytes text)
{
    encode_uint(out, text.size);
    buffer_append(out, text.data, text.size);
}

// Every kind has the same fields, so that a release can pass over one that it does not know.
void job_tell(struct job *job, const struct news *news)
{
    struct buffer *out = &job->news;
    encode_uint(out, news->kind);
    encode_text(out, text_bytes(news->game_id));
    encode_int(out, news->revision);
    encode_uint(out, (uint64_t)news->version);
    encode_uint(out, news->status);
    encode_uint(out, (uint64_t)news->user_count);
    for (int i = 0; i < news->user_count; i++)
        encode_text(out, text_bytes(news->user_ids[i]));
    encode_uint(out, news->users_to_move);
    encode_text(out, news->text);
}

void job_tell_of_user(struct job *job, enum news_kind kind, const char *user_id, const char *text)
{
    struct news news = {.kind = kind, .text = text_bytes(text ? text : "")};
    news_add_user(&news, user_id);
    job_tell(job, &news);
}

static struct bytes decode_text(struct decoder *in)
{
    size_t size = (size_t)decode_uint(in, in->rest.size);
    in->failed |= size > in->rest.size;
    struct bytes text = {in->rest.data, in->failed ? 0 : size};
    in->rest = (struct bytes){text.data + text.size, in->rest.size - text.size};
    return text;
}

static void decode_id(struct decoder *in, char id[ID_SIZE])
{
    size_t size = (size_t)decode_uint(in, ID_SIZE - 1);
    decode_bytes(in, id, size);
    id[size] = '\0';
}

void news_deliver(struct bytes items, news_hearer *hear, void *context)
{
    for (struct decoder in = {.rest = items}; in.rest.size > 0 && !in.failed;) {
        struct news news;
        uint64_t kind = decode_uint(&in, UINT32_MAX);
        decode_id(&in, news.game_id);
        news.revision = decode_int(&in, INT64_MIN, INT64_MAX);
        news.version = (int)decode_uint(&in, INT32_MAX);
        news.status = (enum game_status)decode_uint(&in, GAME_ABORTED);
        news.user_count = (int)decode_uint(&in, NEWS_USERS_MAX);
        for (int i = 0; i < news.user_count; i++)
            decode_id(&in, news.user_ids[i]);
        news.users_to_move = (unsigned)decode_uint(&in, UINT32_MAX);
        news.text = decode_text(&in);
        news.kind = in.failed ? NEWS_MISSED : (enum news_kind)kind;
        if (in.failed || kind < NEWS_KINDS)
            hear(context, &news);
    }
}

void news_insert(struct sql *sql, struct bytes items)
{
    sql_begin_announcement(sql);
    SQL_RUN(sql,
            "INSERT INTO news (id, at, items) VALUES ((SELECT coalesce(max(id), 0) + 1 FROM news),"
            " coalesce((SELECT seen_at FROM service), 0), $1)",
            sql_blob(items));
}

// The last row stays, for the next to be numbered from.
void news_forget_old(struct sql *sql, int64_t now)
{
    SQL_RUN(sql,
            "DELETE FROM news WHERE id < coalesce((SELECT min(id) FROM news WHERE at >= $1),"
            " (SELECT max(id) FROM news))",
            sql_int(now - NEWS_LIFE));
}
