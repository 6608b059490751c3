// The files of a game's folder: which are taken, and their digest.
#include <ctype.h>
#include <sodium.h>

#include "common/base/encoding.h"
#include "common/base/json_fields.h"
#include "common/rulesets.h"
#include "common/script/program.h"

static bool has_ending(const char *path, const char *const *endings)
{
    const char *dot = strrchr(path, '.');
    return dot && words_find(endings, dot + 1) >= 0;
}

static bool is_text(const char *path)
{
    return has_ending(path, WORDS("lua", "md", "csv", "json", "js", "css"));
}

bool script_takes_file(const char *path)
{
    if (*path == '.' || strstr(path, "/.") || strncmp(path, "tests/", strlen("tests/")) == 0)
        return false;
    return is_text(path) || has_ending(path, WORDS("svg", "png", "jpg", "webp"));
}

bool script_check_id(const char *id, struct error *error)
{
    size_t size = strlen(id);
    if (islower((unsigned char)*id) && size <= SCRIPT_ID_MAX &&
        strspn(id, "abcdefghijklmnopqrstuvwxyz0123456789-") == size)
        return true;
    return error_set(error, ERROR_INVALID_FIELD,
                     "The folder's name is the game's id: up to %d small letters, digits and -, "
                     "beginning with a letter. \"%.60s\" is not.",
                     SCRIPT_ID_MAX, id);
}

static bool check_path(const char *path, struct error *error)
{
    bool is_plain = strlen(path) <= SCRIPT_PATH_MAX && *path != '/' && !strstr(path, "//");
    for (const char *at = path; *at; at++)
        is_plain &= isalnum((unsigned char)*at) || strchr("-_./", *at);
    return is_plain ||
           error_set(
               error, ERROR_INVALID_FIELD,
               "%.200s: A file's name may have up to %d of the letters A to Z, digits, - and _.",
               path, SCRIPT_PATH_MAX);
}

static char *keep_bytes(struct script *script, struct bytes bytes)
{
    char *copy = script_allocate(script, bytes.size + 1, 1);
    if (bytes.size > 0)
        memcpy(copy, bytes.data, bytes.size);
    return copy;
}

// Versions on the shelf are never freed, so one copy of a file serves all that have it.
static const char *keep_content(struct script *script, const char *path, struct bytes content)
{
    for (const struct ruleset *const *other = rulesets_all(); *other; other++) {
        const struct asset *file = (*other)->script ? assets_find((*other)->data, path) : NULL;
        if (file && content.size > 0 && file->content.size == content.size &&
            memcmp(file->content.data, content.data, content.size) == 0)
            return file->content.data;
    }
    return keep_bytes(script, content);
}

static bool take_file(struct script *script, const struct asset *given, struct asset *file,
                      struct error *error)
{
    struct buffer text = {0};
    struct bytes content = given->content;
    if (!check_path(given->path, error))
        return false;
    if (is_text(given->path)) {
        struct error cause;
        if (!encoding_decode(content, NULL, "Save the file as UTF-8.", &text, &cause)) {
            buffer_free(&text);
            return error_set(error, ERROR_INVALID_FIELD, "%s: %s", given->path, cause.detail);
        }
        content = buffer_bytes(&text);
    }
    file->path = keep_bytes(script, (struct bytes){given->path, strlen(given->path)});
    file->content = (struct bytes){keep_content(script, file->path, content), content.size};
    file->digest = script->digest;
    buffer_free(&text);
    return true;
}

static int compare_paths(const void *left, const void *right)
{
    return strcmp(((const struct asset *)left)->path, ((const struct asset *)right)->path);
}

static void find_digest(struct script *script)
{
    struct buffer list = {0};
    uint8_t hash[SCRIPT_DIGEST_SIZE / 2];
    for (size_t i = 0; i < script->files.count; i++) {
        const struct asset *file = &script->files.assets[i];
        crypto_generichash(hash, sizeof hash, (const uint8_t *)file->content.data,
                           file->content.size, NULL, 0);
        buffer_append(&list, file->path, strlen(file->path) + 1);
        buffer_append(&list, hash, sizeof hash);
    }
    crypto_generichash(hash, sizeof hash, (const uint8_t *)list.data, list.size, NULL, 0);
    sodium_bin2hex(script->digest, sizeof script->digest, hash, sizeof hash);
    buffer_free(&list);
}

static bool check_sizes(const struct asset_set *files, struct error *error)
{
    size_t count = 0;
    size_t bytes = 0;
    size_t code = 0;
    for (const struct asset *file = files->assets; file < files->assets + files->count; file++) {
        if (!script_takes_file(file->path))
            continue;
        count++;
        bytes += file->content.size;
        code += has_ending(file->path, WORDS("lua")) ? file->content.size : 0;
    }
    if (count > SCRIPT_FILES_MAX || bytes > SCRIPT_BYTES_MAX || code > SCRIPT_CODE_BYTES_MAX)
        return error_set(
            error, ERROR_INVALID_FIELD,
            "A game may have up to %d files and %d MB, with %d KB of Lua. This has %zu "
            "files and %zu KB, with %zu KB of Lua.",
            SCRIPT_FILES_MAX, SCRIPT_BYTES_MAX >> 20, SCRIPT_CODE_BYTES_MAX >> 10, count,
            bytes >> 10, code >> 10);
    return true;
}

bool script_take_files(struct script *script, const struct script_source *source,
                       struct error *error)
{
    if (!script_check_id(source->id, error) || !check_sizes(&source->files, error) ||
        (source->tests && !take_file(script, source->tests, &script->tests, error)))
        return false;
    script->ruleset.id = keep_bytes(script, (struct bytes){source->id, strlen(source->id)});
    struct asset *files = script_allocate(script, source->files.count, sizeof *files);
    size_t count = 0;
    for (size_t i = 0; i < source->files.count; i++) {
        const struct asset *given = &source->files.assets[i];
        if (script_takes_file(given->path) && !take_file(script, given, &files[count++], error))
            return false;
    }
    qsort(files, count, sizeof *files, compare_paths);
    script->files = (struct asset_set){files, count};
    script->rules_page = (struct asset_set){assets_find(&script->files, "rules.md"), 1};
    script->ruleset.data = &script->files;
    script->ruleset.rules_page = &script->rules_page;
    if (!assets_find(&script->files, "game.lua"))
        return error_set(error, ERROR_INVALID_FIELD, "game.lua: The folder has no such file.");
    if (!script->rules_page.assets || script->rules_page.assets->content.size == 0)
        return error_set(error, ERROR_INVALID_FIELD,
                         "rules.md: Write the rules for players in this file, beside game.lua.");
    find_digest(script);
    return true;
}
