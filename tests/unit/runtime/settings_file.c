#include <stdio.h>
#include <unistd.h>

#include "common/base/memory.h"
#include "server/runtime/settings.h"
#include "tests/unit/support/test.h"

#define BYTES(literal)               \
    {                                \
        literal, sizeof(literal) - 1 \
    }

#define OPEN_QUOTE                                                                               \
    "The value's quote is never closed. If it is part of the value, put the whole in quotes of " \
    "the other kind."

// The admin's token as the file sets it, or else the complaint.
static const char *read_token(struct bytes content)
{
    char path[] = P_tmpdir "/turnkeep-XXXXXX";
    int file = mkstemp(path);
    ck_assert_int_eq(write(file, content.data, content.size), (ssize_t)content.size);
    close(file);
    static struct error outcome;
    struct settings settings;
    settings_init(&settings);
    if (settings_read_file(&settings, path, &outcome))
        snprintf(outcome.detail, sizeof outcome.detail, "%s", settings.admin_token);
    settings_free(&settings);
    unlink(path);
    size_t length = strlen(path);
    return outcome.detail + (strncmp(outcome.detail, path, length) == 0 ? length : 0);
}

static const struct {
    struct bytes content;
    const char *outcome;
} files[] = {
    {BYTES(""), ""},
    {BYTES("[admin]\ntoken = a b"), "a b"},
    {BYTES("; a\r\n# b\r\n\r\n[admin]\r\ntoken=a\r\n"), "a"},
    {BYTES("[games]\ropen_days = 1\r[admin]\rtoken: a\r"), "a"},
    {BYTES("\xEF\xBB\xBF[admin]\ntoken = é\n"), "é"},
    {BYTES("[ Admin ]\n\ttoken = old\n    TOKEN = a  \n"), "a"},
    {BYTES("[admin]\n\u00A0token\u00A0=\u00A0a\u00A0b\u00A0\n"), "a b"},
    {BYTES("[admin] ; who\ntoken = a\n"), "a"},
    {BYTES("[admin]\ntoken = a ; why\n"), "a"},
    {BYTES("[admin]\ntoken = a # why\n"), "a"},
    {BYTES("[admin]\ntoken = a#b;c=d\n"), "a#b;c=d"},
    {BYTES("[admin]\ntoken = \" a # b \"\n"), " a # b "},
    {BYTES("[admin]\ntoken = 'a' # why\n"), "a"},
    {BYTES("[admin]\ntoken = \"a\" # the \"why\"\n"), "a"},
    {BYTES("[admin]\ntoken = \"a ; b\"\n"), "a ; b"},
    {BYTES("[admin]\ntoken = 'a'b\n"), "'a'b"},
    {BYTES("[admin]\ntoken = '\"a'\n"), "\"a"},
    {BYTES("[admin]\ntoken =\n[admin]\ntoken = b\n"), "b"},
    {BYTES("[admin]\ntoken = it's\n"), "it's"},
    {BYTES("[admin]\ntoken = # none yet\n"), ""},
    {BYTES("[admin]\ntoken = ; none yet\n"), ""},
    {BYTES("[admin]\ntoken =\t\n"), ""},
    {BYTES("[admin]\ntoken = a\t# why\n"), "a"},
    {BYTES("\xFF\xFE[\0a\0d\0m\0i\0n\0]\0\n\0t\0o\0k\0e\0n\0=\0\xE9\0\x3D\xD8\x00\xDE"), "é😀"},
    {BYTES("\xFE\xFF\0[\0a\0d\0m\0i\0n\0]\0\n\0t\0o\0k\0e\0n\0=\0\xE9"), "é"},

    {BYTES("[admin]\r\n\r\ntokn = a\r\nnor = b\r\n"),
     ", line 3: There is no setting [admin] tokn."},
    {BYTES("[limits]\nrate = 2\n"), ", line 2: [limits] rate must be on or off, not \"2\"."},
    {BYTES("[admin]\ntoken\n"), ", line 2: Expected [section] or key = value."},
    {BYTES("[admin\ntoken = a\n"), ", line 1: Expected [section] or key = value."},
    {BYTES("[admin]\ntoken = a\0b\n"), ": Line 2 is not text in UTF-8. Save the file as UTF-8."},
    {BYTES("[admin]\n\ntoken = caf\xE9\n"),
     ": Line 3 is not text in UTF-8. Save the file as UTF-8."},
    {BYTES("[admin] token = a\n"), ", line 1: Expected [section] or key = value."},
    {BYTES("[store]\ndb = \"open.db\n"), ", line 2: " OPEN_QUOTE},
    {BYTES("[admin]\n\ntoken = 'a\" # why\n"), ", line 3: " OPEN_QUOTE},
    {BYTES("token = a\n"), ", line 1: A [section] must come before the first key."},
};

TEST_EACH(a_file_is_read_as_it_was_meant_or_refused_by_line, COUNT_OF(files))
{
    ck_assert_str_eq(read_token(files[row].content), files[row].outcome);
}

TEST(a_long_comment_is_skipped_and_a_long_value_is_never_cut)
{
    struct buffer file = {0};
    buffer_printf(&file, "#%01000d\n[admin]\ntoken = a\n", 0);
    ck_assert_str_eq(read_token(buffer_bytes(&file)), "a");
    buffer_printf(&file, "token = %0500d\n", 0);
    ck_assert_uint_eq(strspn(read_token(buffer_bytes(&file)), "0"), 500);
    buffer_printf(&file, "#%070000d\n", 0);
    ck_assert_str_eq(read_token(buffer_bytes(&file)), " is over 64 KB.");
    buffer_free(&file);
}

TEST(a_missing_file_or_a_folder_is_named)
{
    struct settings settings;
    struct error error;
    settings_init(&settings);
    ck_assert(!settings_read_file(&settings, "no/such.ini", &error));
    ck_assert_str_eq(error.detail, "Cannot read no/such.ini: No such file or directory.");
    ck_assert(!settings_read_file(&settings, ".", &error));
    ck_assert_str_eq(error.detail, "Cannot read .: Is a directory.");
    settings_free(&settings);
}
