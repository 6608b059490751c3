#include "common/base/encoding.h"

#include "common/base/memory.h"
#include "tests/unit/support/test.h"

#define BYTES(literal)               \
    {                                \
        literal, sizeof(literal) - 1 \
    }

#define MARKED "The file is marked as being in that encoding, so type that line again."

struct example {
    struct bytes file;
    const char *declared;
    const char *expected; // the text, or the refusal
};

static void check_examples(const struct example *examples, size_t count, bool accepted)
{
    for (size_t i = 0; i < count; i++) {
        struct buffer text = {0};
        struct error error = {0};
        bool decoded =
            encoding_decode(examples[i].file, examples[i].declared, "Mend it.", &text, &error);
        ck_assert_str_eq(decoded ? buffer_text(&text) : error.detail, examples[i].expected);
        ck_assert(decoded == accepted);
        buffer_free(&text);
    }
}

TEST(a_mark_decides_then_a_declaration_then_utf8)
{
    static const struct example examples[] = {
        {{NULL, 0}, NULL, ""},
        {BYTES("Zürich\r\n\r\r\n🐘\n"), NULL, "Zürich\n\n\n🐘\n"},
        {BYTES("\xEF\xBB\xBFé"), "windows-1251", "é"},
        {BYTES("\xFF\xFEx\0\r\0\n\0\x3D\xD8\x18\xDC"), NULL, "x\n🐘"},
        {BYTES("\xFE\xFF\0x\x04\x1E"), "UTF-8", "xО"},
        {BYTES("x\0y\0"), "utf-16le", "xy"},
        {BYTES("\xCE\xEB\xFC\xF5\xE0"), "windows-1251", "Ольха"},
        {BYTES("\xCE\xEB\xFC\xF5\xE0"), "CP1251", "Ольха"},
        {BYTES("\x80\x80\x80"), "windows-1252", "€€€"},
        {BYTES("\x93\x8C\\"), "Shift_JIS", "東\\"},
    };
    check_examples(examples, COUNT_OF(examples), true);
}

TEST(anything_else_is_refused_with_its_line)
{
    static const struct example examples[] = {
        {BYTES("x\r\n\xCE\xEB\xFC"), NULL, "Line 2 is not text in UTF-8. Mend it."},
        {BYTES("ü\rx\ny\xE9\nz"), NULL, "Line 3 is not text in UTF-8. Mend it."},
        {BYTES("x\n\xC3"), NULL, "Line 2 is not text in UTF-8. Mend it."},
        {BYTES("\xED\xA0\x80"), NULL, "Line 1 is not text in UTF-8. Mend it."},
        {BYTES("x\0\n\0y\0"), NULL, "Line 1 is not text in UTF-8. Mend it."},
        {BYTES("\xFF\xFE\n\0\x3D\xD8x\0"), NULL, "Line 2 is not text in UTF-16LE. " MARKED},
        {BYTES("\xEF\xBB\xBFx\n\x92"), "windows-1252", "Line 2 is not text in UTF-8. " MARKED},
        {BYTES("x\ny\n\x93"), "Shift_JIS", "Line 3 is not text in Shift_JIS. Mend it."},
        {BYTES("x"), "runes", "There is no encoding \"runes\". Names are such as windows-1252."},
    };
    check_examples(examples, COUNT_OF(examples), false);
}

TEST(only_names_of_encodings_are_known)
{
    ck_assert(encoding_is_known("latin1"));
    ck_assert(encoding_is_known("utf8"));
    ck_assert(!encoding_is_known(""));
    ck_assert(!encoding_is_known("folder/table"));
    ck_assert(!encoding_is_known("UTF-8//IGNORE"));
}
