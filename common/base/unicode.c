#include "common/base/unicode.h"

#include <stdlib.h>
#include <string.h>
#include <unicode/unorm2.h>
#include <unicode/uspoof.h>
#include <unicode/ustring.h>

#include "common/base/memory.h"

enum {
    EXPANSION_MAX = 18, // U+FDFA stands for a whole phrase
    BYTES_PER_UNIT_MAX = 3,
    REPLACEMENT_CHARACTER = 0xFFFD
};

// With enough room, ICU fails only for want of memory or of its own data.
static void require_success(UErrorCode status)
{
    if (U_FAILURE(status))
        abort();
}

static const UNormalizer2 *normalizer_for(enum unicode_form form, UErrorCode *status)
{
    if (form == UNICODE_COMPOSED)
        return unorm2_getNFCInstance(status);
    return form == UNICODE_PLAIN ? unorm2_getNFKCInstance(status)
                                 : unorm2_getNFKCCasefoldInstance(status);
}

char *unicode_normalize(enum unicode_form form, const char *text)
{
    UErrorCode status = U_ZERO_ERROR;
    int32_t room = (int32_t)strlen(text) + 1;
    UChar *given = memory_zeroed((size_t)room * sizeof *given);
    UChar *normal = memory_zeroed((size_t)room * EXPANSION_MAX * sizeof *normal);
    u_strFromUTF8WithSub(given, room, NULL, text, -1, REPLACEMENT_CHARACTER, NULL, &status);
    int32_t length = unorm2_normalize(normalizer_for(form, &status), given, -1, normal,
                                      room * EXPANSION_MAX, &status);
    int32_t size = length * BYTES_PER_UNIT_MAX + 1;
    char *result = memory_zeroed((size_t)size);
    u_strToUTF8(result, size, NULL, normal, length, &status);
    require_success(status);
    free(given);
    free(normal);
    return result;
}

char *unicode_skeleton(const char *text)
{
    UErrorCode status = U_ZERO_ERROR;
    USpoofChecker *checker = uspoof_open(&status);
    require_success(status);
    int32_t size = uspoof_getSkeletonUTF8(checker, 0, text, -1, NULL, 0, &status) + 1;
    char *skeleton = memory_zeroed((size_t)size);
    status = U_ZERO_ERROR; // measuring reports an overflow
    uspoof_getSkeletonUTF8(checker, 0, text, -1, skeleton, size, &status);
    require_success(status);
    uspoof_close(checker);
    return skeleton;
}

int unicode_data_version(void)
{
    UVersionInfo version;
    u_getVersion(version);
    return 100 * version[0] + version[1];
}
