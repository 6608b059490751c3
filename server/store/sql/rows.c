// Reading columns into the caller's memory.
#include "common/base/json_fields.h"
#include "common/base/utf8.h"
#include "server/store/job.h"

void row_copy_text(struct sql *sql, char *target, size_t size)
{
    struct bytes text = row_bytes(sql);
    size_t length = text.size < size ? text.size : size - 1;
    if (length > 0)
        memcpy(target, text.data, length);
    target[length] = '\0';
    utf8_mend(target);
}

int row_word(struct sql *sql, const char *const *words, int fallback)
{
    char word[32];
    ROW_COPY_TEXT(sql, word);
    int index = words_find(words, word);
    return index < 0 ? fallback : index;
}

struct bytes row_keep_bytes(struct job *job)
{
    struct bytes bytes = row_bytes(job->sql);
    return bytes.size > 0 ? arena_copy(job->then.arena, bytes) : (struct bytes){0};
}

const char *row_keep_text(struct job *job)
{
    char *text = (char *)row_keep_bytes(job).data;
    if (text)
        utf8_mend(text);
    return text;
}

int64_t sql_first_int(struct sql *sql)
{
    return sql_next_row(sql) ? row_int(sql) : 0;
}
