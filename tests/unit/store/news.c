#include "server/store/news/news_items.h"
#include "tests/unit/support/test.h"

struct heard {
    int count;
    struct news news[8];
};

static void keep(void *context, const struct news *news)
{
    struct heard *heard = context;
    ck_assert_int_le(news->user_count, NEWS_USERS_MAX);
    ck_assert_int_lt(news->kind, NEWS_KINDS);
    ck_assert_int_lt(heard->count, COUNT_OF(heard->news));
    heard->news[heard->count++] = *news;
}

static struct job job_with_a_move(void)
{
    struct job job = {0};
    struct news news = {.kind = NEWS_GAME, .game_id = "g", .revision = 300, .version = 7};
    news.status = GAME_ACTIVE;
    news_add_user(&news, "ada");
    news.users_to_move = 1U << news_add_user(&news, "bo");
    ck_assert_int_eq(news_add_user(&news, "ada"), 0);
    ck_assert_int_eq(news_add_user(&news, ""), -1);
    job_tell(&job, &news);
    return job;
}

// Servers of two releases read each other's news while one replaces the other.
TEST(its_bytes_never_change)
{
    static const char stored[] = "\1\1g\330\4\7\1\2\3ada\2bo\2\0"
                                 "\2\0\0\0\0\1\2bo\0\6digest";
    struct job job = job_with_a_move();
    job_tell_of_user(&job, NEWS_LOG_IN_ENDED, "bo", "digest");
    ck_assert_uint_eq(job.news.size, sizeof stored - 1);
    ck_assert_mem_eq(job.news.data, stored, job.news.size);

    struct heard heard = {0};
    news_deliver(buffer_bytes(&job.news), keep, &heard);
    ck_assert_int_eq(heard.count, 2);
    ck_assert_int_eq(heard.news[0].revision, 300);
    ck_assert_str_eq(heard.news[0].user_ids[1], "bo");
    ck_assert_uint_eq(heard.news[0].users_to_move, 2);
    ck_assert_uint_eq(heard.news[1].text.size, 6);
    ck_assert_mem_eq(heard.news[1].text.data, "digest", 6);
    buffer_free(&job.news);
}

TEST(a_later_release_s_kind_is_passed_over)
{
    struct job job = {0};
    job_tell_of_user(&job, NEWS_KINDS, "ada", "anything");
    job_tell_of_user(&job, NEWS_PROFILE, "bo", NULL);
    struct heard heard = {0};
    news_deliver(buffer_bytes(&job.news), keep, &heard);
    ck_assert_int_eq(heard.count, 1);
    ck_assert_int_eq(heard.news[0].kind, NEWS_PROFILE);
    buffer_free(&job.news);
}

TEST(what_is_cut_short_is_heard_as_missed_and_any_damage_is_harmless)
{
    struct job job = job_with_a_move();
    for (size_t size = 1; size < job.news.size; size++) {
        char *cut = memory_copy(job.news.data, size);
        struct heard heard = {0};
        news_deliver((struct bytes){cut, size}, keep, &heard);
        ck_assert_int_eq(heard.count, 1);
        ck_assert_int_eq(heard.news[0].kind, NEWS_MISSED);
        free(cut);
    }
    for (size_t i = 0; i < job.news.size * 8; i++) {
        char *damaged = memory_copy(job.news.data, job.news.size);
        damaged[i / 8] = (char)(damaged[i / 8] ^ 1 << i % 8);
        news_deliver((struct bytes){damaged, job.news.size}, keep, &(struct heard){0});
        free(damaged);
    }
    buffer_free(&job.news);
}
