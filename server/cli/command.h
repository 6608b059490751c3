// A subcommand is declared once, as data. Its flags are parsed and its help is printed from that.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    EXIT_DONE = 0,
    EXIT_FAILED = 1,
    EXIT_WRONG_CALL = 2
};
enum {
    FLAGS_MAX = 16
};

struct flag {
    const char *name;  // without the dashes
    const char *value; // as the help shows it, or NULL for a flag that takes none
    const char *help;
};

struct arguments {
    const struct command *command;
    const char *operand;
    const char *values[FLAGS_MAX];
};

struct command {
    const char *name;
    const char *operand; // as the help shows it, or NULL for a command that takes none
    const char *summary;
    struct flag flags[FLAGS_MAX];
    int (*run)(const struct arguments *arguments); // returns the exit code
    // In place of `run`: commands named "NAME PART", of which the next word picks one. NULL ends
    // it.
    const struct command *const *parts;
};

// For a game's own command, before main.
void command_add(const struct command *command);
// Parses what follows the command's name, and runs it.
int command_run(const struct command *command, int argc, char **argv);
// Gives the exit code: a failure, with a message, if standard output did not take all of `what`.
int command_finish_output(const char *what);

// How much of a stray word a message may repeat. A value or a URL could hold a password.
int word_shown_length(const char *word);

// The flag's value, "" if it takes none, or NULL if it was not given.
const char *arguments_get(const struct arguments *arguments, const char *flag);
// Leaves `*value` alone if the flag was not given. Prints the error itself.
bool arguments_get_int(const struct arguments *arguments, const char *flag, int64_t min,
                       int64_t max, int64_t *value);
