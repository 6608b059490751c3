// Plays one game with every conformance check, and prints its playthrough.
#include <stdio.h>
#include <stdlib.h>

#include "common/conformance/game.h"
#include "common/rulesets.h"

int main(int argc, char **argv)
{
    struct seating table = {.ruleset = argc == 4 || argc == 5 ? rulesets_find(argv[1]) : NULL};
    if (!table.ruleset) {
        fputs("usage: play-checked RULESET SEATS SEED [OPTIONS_JSON]\n", stderr);
        return 2;
    }
    table.seat_count = (int)strtol(argv[2], NULL, 10);
    snprintf(table.options, sizeof table.options, "%s", argc == 5 ? argv[4] : "{}");

    struct buffer playthrough = {0};
    struct error breach;
    bool kept = conformance_play(&table, argv[3], &playthrough, &breach);
    if (kept)
        puts(buffer_text(&playthrough));
    else
        fprintf(stderr, "Broke %s. %s\n", breach.code, breach.detail);
    buffer_free(&playthrough);
    return kept ? EXIT_SUCCESS : EXIT_FAILURE;
}
