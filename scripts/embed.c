// Turns a file, or a folder of them, into a C `struct asset_set`. Meson runs it.
//
//     embed NAME PATH OUTPUT.c DEPFILE [--gzip | --without FOLDER...]
#define ZLIB_CONST
#include <ftw.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum {
    FILES_MAX = 1024,
    OPEN_FOLDERS_MAX = 16,
    GZIP_WINDOW_BITS = 15 + 16
};

struct file {
    char *path;
    const char *name;
    size_t size;
    size_t gzipped_size;
    unsigned long checksum;
};

// nftw passes no context to its visitor.
static struct file files[FILES_MAX];
static size_t file_count;
static size_t root_length;
static FILE *depfile;
static char **left_out; // folders at the top; ends with NULL

static void require(bool holds, const char *subject)
{
    if (holds)
        return;
    perror(subject);
    exit(1);
}

static bool is_left_out(const char *name)
{
    for (char **folder = left_out; folder && *folder; folder++) {
        if (strncmp(name, *folder, strlen(*folder)) == 0 && name[strlen(*folder)] == '/')
            return true;
    }
    return false;
}

static int visit(const char *path, const struct stat *status, int type, struct FTW *place)
{
    if (place->level > 0 && path[place->base] == '.')
        return 0;
    if (place->level > 1 && is_left_out(path + root_length + 1))
        return 0;
    // Folders are listed too, so that a new file starts a rebuild.
    fputc(' ', depfile);
    for (const char *at = path; *at; at++)
        fprintf(depfile, *at == ' ' || *at == '#' ? "\\%c" : "%c", *at);
    if (type != FTW_F)
        return 0;
    require(file_count < FILES_MAX, "too many files");
    struct file *file = &files[file_count++];
    file->path = strdup(path);
    require(file->path, path);
    file->name = file->path + (place->level > 0 ? root_length + 1 : (size_t)place->base);
    file->size = (size_t)status->st_size;
    return 0;
}

static int compare_names(const void *left, const void *right)
{
    return strcmp(((const struct file *)left)->name, ((const struct file *)right)->name);
}

static void write_array(FILE *out, const char *prefix, size_t index, const unsigned char *data,
                        size_t size)
{
    fprintf(out, "static const char %s%zu[] =\n\"", prefix, index);
    for (size_t i = 0; i < size; i++)
        fprintf(out, i % 32 == 31 ? "\\%o\"\n\"" : "\\%o", data[i]);
    fputs("\";\n", out);
}

// Returns 0 where packing does not make it smaller.
static size_t gzip(const unsigned char *data, size_t size, unsigned char *packed)
{
    z_stream stream = {.next_in = data, .avail_in = (uInt)size, .avail_out = (uInt)size};
    stream.next_out = packed;
    require(deflateInit2(&stream, Z_BEST_COMPRESSION, Z_DEFLATED, GZIP_WINDOW_BITS, MAX_MEM_LEVEL,
                         Z_DEFAULT_STRATEGY) == Z_OK,
            "zlib");
    bool fits = deflate(&stream, Z_FINISH) == Z_STREAM_END;
    deflateEnd(&stream);
    return fits ? stream.total_out : 0;
}

static void write_file(FILE *out, size_t index, bool with_gzip)
{
    struct file *file = &files[index];
    unsigned char *data = malloc(2 * file->size + 1);
    FILE *in = fopen(file->path, "rb");
    require(data && in && fread(data, 1, file->size, in) == file->size, file->path);
    fclose(in);
    unsigned char *packed = data + file->size;
    file->checksum = crc32(0, data, (uInt)file->size);
    file->gzipped_size = with_gzip ? gzip(data, file->size, packed) : 0;
    write_array(out, "content", index, data, file->size);
    write_array(out, "gzipped", index, packed, file->gzipped_size);
    free(data);
}

int main(int argc, char **argv)
{
    if (argc < 5) {
        fputs("usage: embed NAME PATH OUTPUT.c DEPFILE [--gzip | --without FOLDER...]\n", stderr);
        return 2;
    }
    FILE *out = fopen(argv[3], "w");
    depfile = fopen(argv[4], "w");
    require(out && depfile, argv[3]);
    fprintf(depfile, "%s:", argv[3]);
    left_out = argc > 5 && strcmp(argv[5], "--without") == 0 ? argv + 6 : NULL;
    root_length = strlen(argv[2]);
    require(nftw(argv[2], visit, OPEN_FOLDERS_MAX, 0) == 0, argv[2]);
    fputc('\n', depfile);
    qsort(files, file_count, sizeof *files, compare_names);

    fputs("#include \"common/base/assets.h\"\n#pragma GCC diagnostic ignored "
          "\"-Woverlength-strings\"\n",
          out);
    for (size_t i = 0; i < file_count; i++)
        write_file(out, i, argc > 5 && !left_out);
    fputs("static const struct asset assets[] = {\n", out);
    for (size_t i = 0; i < file_count; i++) {
        const struct file *file = &files[i];
        fprintf(out, "{\"%s\", {content%zu, %zu}, {gzipped%zu, %zu}, \"%08lx-%zx\"},\n", file->name,
                i, file->size, i, file->gzipped_size, file->checksum, file->size);
    }
    fprintf(out, "{0}};\nconst struct asset_set %s = {assets, %zu};\n", argv[1], file_count);
    require(fclose(out) == 0 && fclose(depfile) == 0, argv[3]);
    return 0;
}
