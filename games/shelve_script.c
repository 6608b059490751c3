// Runs one version of a game in Lua as the program is built, and prints the C that shelves it. That
// has what the script declares, so that the program need not run every script each time it starts.
//
//     shelve-NAME ID VERSION NAME
#include <stdio.h>
#include <stdlib.h>

#include "common/script/script.h"

extern const struct asset_set FILES; // NAME, which games/meson.build gives

int main(int argc, char **argv)
{
    if (argc != 4) {
        fputs("usage: shelve-NAME ID VERSION NAME\n", stderr);
        return 2;
    }
    struct script_source source = {argv[1], (int)strtol(argv[2], NULL, 10), .files = FILES};
    struct error error;
    struct ruleset *ruleset = script_load(&source, &error);
    if (!ruleset) {
        fprintf(stderr, "Version %d of %s: %s\n", source.version, source.id, error.detail);
        return EXIT_FAILURE;
    }
    struct buffer outline = {0};
    script_write_outline(ruleset, &(struct json_writer){.out = &outline});

    printf("#include \"common/game_kit.h\"\n"
           "#include \"common/script/script.h\"\n"
           "extern const struct asset_set %s;\n"
           "static const unsigned char outline[] = {",
           argv[3]);
    for (size_t i = 0; i < outline.size; i++)
        printf("%s%d,", i % 32 ? "" : "\n", (unsigned char)outline.data[i]);
    printf("0};\n"
           "BEFORE_MAIN static void shelve(void)\n"
           "{\n"
           "    script_shelve(\"%s\", %d, &%s, (const char *)outline);\n"
           "}\n",
           source.id, source.version, argv[3]);

    buffer_free(&outline);
    script_free(ruleset);
    return fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
