#include "server/cli/game/folder.h"

#include <errno.h>
#include <fts.h>
#include <stdio.h>
#include <sys/stat.h>

#include "common/base/memory.h"

enum {
    DEPTH_MAX = 8
};

static bool is_test(const char *path)
{
    const char *dot = strrchr(path, '.');
    return strncmp(path, "tests/", strlen("tests/")) == 0 && dot && strcmp(dot, ".lua") == 0;
}

static bool add_file(struct asset_set *set, const FTSENT *entry, const char *name,
                     struct error *error)
{
    size_t size = (size_t)entry->fts_statp->st_size;
    char *content = memory_zeroed(size + 1);
    FILE *file = fopen(entry->fts_accpath, "rb");
    size = file ? fread(content, 1, size, file) : 0;
    bool is_read = (file && !ferror(file)) ||
                   error_set(error, ERROR_NOT_FOUND, "%s: %s.", name, strerror(errno));
    if (file)
        fclose(file);
    struct asset *assets = memory_resize((void *)set->assets, (set->count + 1) * sizeof *assets);
    assets[set->count] = (struct asset){memory_copy_text(name), .content = {content, size}};
    *set = (struct asset_set){assets, set->count + 1};
    return is_read;
}

// What is taken may be published, so a link must not bring in the host's own files.
static bool check_is_inside(const char *root, const FTSENT *entry, const char *name,
                            struct error *error)
{
    char *real = realpath(entry->fts_accpath, NULL);
    if (!real)
        return error_set(error, ERROR_NOT_FOUND, "%s: %s.", name, strerror(errno));
    size_t size = strlen(root);
    bool is_inside =
        strncmp(real, root, size) == 0 && real[size] == '/' && !strstr(real + size, "/.");
    free(real);
    return is_inside || error_set(error, ERROR_INVALID_FIELD,
                                  "%s: This link leads out of the game's folder, or to something "
                                  "hidden in it. Put a copy in its place.",
                                  name);
}

static int by_name(const FTSENT **left, const FTSENT **right)
{
    return strcmp((*left)->fts_name, (*right)->fts_name);
}

static bool read_files(struct game_folder *folder, char *root, struct error *error)
{
    FTS *walk =
        memory_require(fts_open((char *[]){root, NULL}, FTS_LOGICAL | FTS_NOCHDIR, by_name));
    bool is_sound = true;
    int64_t bytes = 0;
    for (FTSENT *entry; is_sound && (entry = fts_read(walk));) {
        const char *name = entry->fts_level > 0 ? entry->fts_path + strlen(root) + 1 : ".";
        bool is_skipped = entry->fts_name[0] == '.' || entry->fts_level > DEPTH_MAX ||
                          strcmp(entry->fts_name, "node_modules") == 0;
        bool is_taken = entry->fts_info == FTS_F && (is_test(name) || script_takes_file(name));
        bool is_subfolder = entry->fts_info == FTS_D && entry->fts_level > 0;
        if (entry->fts_level > 0 && is_skipped) {
            fts_set(walk, entry, FTS_SKIP);
        } else if (entry->fts_info == FTS_DNR || entry->fts_info == FTS_ERR) {
            is_sound =
                error_set(error, ERROR_NOT_FOUND, "%s: %s.", name, strerror(entry->fts_errno));
        } else if ((is_taken || is_subfolder) && !check_is_inside(root, entry, name, error)) {
            is_sound = false;
        } else if (is_taken) {
            bytes += entry->fts_statp->st_size;
            is_sound =
                bytes <= SCRIPT_BYTES_MAX &&
                        folder->files.count + folder->tests.count < SCRIPT_FILES_MAX
                    ? add_file(is_test(name) ? &folder->tests : &folder->files, entry, name, error)
                    : error_set(
                          error, ERROR_INVALID_FIELD,
                          "%s: With this, the folder is over its limit of %d files and %d MB.",
                          name, SCRIPT_FILES_MAX, SCRIPT_BYTES_MAX >> 20);
        }
    }
    fts_close(walk);
    return is_sound;
}

bool game_folder_read(struct game_folder *folder, const char *path, struct error *error)
{
    *folder = (struct game_folder){0};
    char *root = realpath(path, NULL);
    if (!root)
        return error_set(error, ERROR_NOT_FOUND, "%.200s: %s.", path, strerror(errno));
    folder->id = memory_copy_text(strrchr(root, '/') + 1);
    struct buffer main_file = {0};
    buffer_printf(&main_file, "%s/game.lua", root);
    bool is_read =
        stat(buffer_text(&main_file), &(struct stat){0}) == 0
            ? read_files(folder, root, error)
            : error_set(error, ERROR_NOT_FOUND,
                        "%.200s is not a folder with a game.lua. `turnkeep game new` makes one.",
                        path);
    buffer_free(&main_file);
    free(root);
    return is_read;
}

static void free_files(const struct asset_set *set)
{
    for (size_t i = 0; i < set->count; i++) {
        free((void *)set->assets[i].path);
        free((void *)set->assets[i].content.data);
    }
    free((void *)set->assets);
}

void game_folder_free(struct game_folder *folder)
{
    free(folder->id);
    free_files(&folder->files);
    free_files(&folder->tests);
}

struct ruleset *game_folder_load(const char *path, int version, void (*print)(const char *line),
                                 struct error *error)
{
    struct game_folder folder;
    struct ruleset *ruleset =
        game_folder_read(&folder, path, error)
            ? script_load(&(struct script_source){folder.id, version, folder.files, .print = print},
                          error)
            : NULL;
    game_folder_free(&folder);
    return ruleset;
}
