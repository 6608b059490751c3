#include "server/store/accounts/devices.h"

#include "server/store/accounts/user_rows.h"

// Derived, so that log-ins which an earlier release has made have one too.
static void derive_device_id(char id[ID_SIZE], const char *token_digest)
{
    char digest[DIGEST_SIZE];
    digest_text(digest, token_digest);
    text_copy(id, ID_SIZE, digest);
}

STORE_READ(store_list_devices, struct device_list)
{
    struct sql *sql = job->sql;
    SQL_QUERY(sql,
              "SELECT t.digest, t.browser, t.platform, t.created_at,"
              " coalesce(t.seen_at, t.created_at), (SELECT count(*) FROM channels c"
              "  WHERE c.user_id = t.user_id AND c.token_digest = t.digest), t.push_removed"
              " FROM tokens t WHERE t.user_id = $1 AND t.id IS NULL ORDER BY 4, 1",
              sql_text(request->user_id));
    for (request->count = 0; request->count < LOG_INS_MAX && sql_next_row(sql);) {
        struct device *device = &request->devices[request->count++];
        char digest[DIGEST_SIZE];
        ROW_COPY_TEXT(sql, digest);
        derive_device_id(device->id, digest);
        device->is_current = text_equal(digest, request->token_digest);
        device->kind.browser = row_keep_text(job);
        device->kind.platform = row_keep_text(job);
        device->created_at = row_int(sql);
        device->seen_at = row_int(sql);
        device->has_push = row_int(sql) > 0;
        device->was_push_removed = row_int(sql);
    }
    return true;
}

STORE_WRITE(store_end_device, struct device_ending)
{
    char found[DIGEST_SIZE] = "";
    int count = 0;
    SQL_QUERY(job->sql, "SELECT digest FROM tokens WHERE user_id = $1 AND id IS NULL",
              sql_text(request->user->id));
    for (; sql_next_row(job->sql); count++) {
        char digest[DIGEST_SIZE];
        char id[ID_SIZE];
        ROW_COPY_TEXT(job->sql, digest);
        derive_device_id(id, digest);
        if (text_equal(id, request->device_id))
            TEXT_COPY(found, digest);
    }
    if (!found[0])
        return error_set(&job->error, ERROR_NOT_FOUND, "That device is not logged in as you.");
    if (request->user->guest && count == 1)
        return error_set(&job->error, ERROR_CONFLICT,
                         "This is a guest's only log-in, and your games would be lost with it. "
                         "Add a password first, or log out for good.");
    request->was_current = text_equal(found, request->token_digest);
    user_end_log_in(job, found);
    return true;
}

STORE_WRITE(store_add_link, struct new_link)
{
    // Or one that was asked for just before a ban would work again after it.
    struct user_query maker = {.token_digest = request->token_digest};
    user_find(job, &maker);
    if (!user_check_not_banned(&maker, &job->error))
        return false;
    SQL_RUN(job->sql, "DELETE FROM log_in_links WHERE expires_at <= $1", sql_int(request->now));
    SQL_RUN(job->sql,
            "INSERT INTO log_in_links (digest, token_digest, expires_at) VALUES ($1, $2, $3)",
            sql_text(request->digest), sql_text(request->token_digest),
            sql_int(request->now + LINK_LIFETIME));
    return true;
}

void user_end_links(struct sql *sql, const char *user_id)
{
    SQL_RUN(sql,
            "DELETE FROM log_in_links"
            " WHERE token_digest IN (SELECT digest FROM tokens WHERE user_id = $1)",
            sql_text(user_id));
}

static bool find_link(struct job *job, struct link_query *link)
{
    // The upper bound is for a link that was made while the clock was far ahead.
    SQL_QUERY(job->sql,
              "SELECT token_digest, expires_at FROM log_in_links"
              " WHERE digest = $1 AND expires_at > $2 AND expires_at <= $3",
              sql_text(link->digest), sql_int(link->now), sql_int(link->now + 2 * LINK_LIFETIME));
    char token_digest[DIGEST_SIZE];
    struct user_query maker = {.token_digest = token_digest};
    if (sql_next_row(job->sql)) {
        ROW_COPY_TEXT(job->sql, token_digest);
        link->expires_at = row_int(job->sql);
        user_find(job, &maker);
    }
    link->user = maker.user;
    return (maker.found && !maker.user.banned) ||
           error_set_at(&job->error, "link", ERROR_WRONG_CREDENTIALS,
                        "This link is mistyped, used up or out of date. Make a new one on a device "
                        "that is logged in.");
}

STORE_READ(store_find_link, struct link_query)
{
    return find_link(job, request);
}

STORE_WRITE(store_use_link, struct link_use)
{
    if (!find_link(job, &request->link))
        return false;
    SQL_RUN(job->sql, "DELETE FROM log_in_links WHERE digest = $1", sql_text(request->link.digest));
    request->log_in->user = request->link.user;
    user_insert_log_in(job, request->log_in);
    return true;
}
