#include "server/api/site/media_types.h"

#include "common/base/memory.h"
#include "server/runtime/text.h"

const char *media_type(const char *path)
{
    static const char *const types[][2] = {
        {".js", "text/javascript; charset=utf-8"},
        {".css", "text/css; charset=utf-8"},
        {".html", "text/html; charset=utf-8"},
        {".csv", "text/csv; charset=utf-8"},
        {".svg", "image/svg+xml"},
        {".png", "image/png"},
        {".jpg", "image/jpeg"},
        {".webp", "image/webp"},
        {".json", "application/json"},
        {".webmanifest", "application/manifest+json"},
    };
    const char *extension = strrchr(path, '.');
    for (size_t i = 0; extension && i < COUNT_OF(types); i++) {
        if (text_equal(extension, types[i][0]))
            return types[i][1];
    }
    return "application/octet-stream";
}
