#include "server/notify/wording.h"

#include "common/base/memory.h"
#include "tests/unit/support/test.h"

TEST(a_users_text_makes_no_line_link_mention_or_formatting)
{
    static const struct {
        enum markup markup;
        const char *text;
        const char *quoted;
    } cases[] = {
        {MARKUP_NONE, "St. Ann's war: 冬 & *co*.", "St. Ann's war: 冬 & *co*."},
        {MARKUP_NONE, "a\r\nBcc: b\xE2\x80\xA8z", "a  Bcc: b z"},
        {MARKUP_NONE, "https://a.example b。org tel:1", "https: //a. example b。 org tel: 1"},
        {MARKUP_NONE, "a@b \\\\host", "a@ b \\ \\ host"},
        {MARKUP_DISCORD, "@everyone <@&1> <#2>", "@ everyone \\<@ &1\\> \\<\\# 2\\>"},
        {MARKUP_DISCORD, "[a](b) ||`*_~", "\\[a\\]\\(b\\) \\|\\|\\`\\*\\_\\~"},
        {MARKUP_DISCORD, "\\*", "\\\\ \\*"},
        {MARKUP_SLACK, "<!here> <@U1> &lt;", "&lt;!here&gt; &lt;@ U1&gt; &amp;lt;"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct buffer out = {0};
        words_quote(&out, cases[i].text, cases[i].markup);
        ck_assert_str_eq(buffer_text(&out), cases[i].quoted);
        buffer_free(&out);
    }
}
