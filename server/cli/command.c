#include "server/cli/command.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>

#include "server/runtime/log.h"
#include "server/runtime/text.h"

static int find_flag(const struct command *command, const char *name, size_t length)
{
    for (int i = 0; i < FLAGS_MAX && command->flags[i].name; i++) {
        if (strlen(command->flags[i].name) == length &&
            memcmp(command->flags[i].name, name, length) == 0)
            return i;
    }
    return -1;
}

int word_shown_length(const char *word)
{
    const char *mark = strstr(word, "://");
    size_t length = strcspn(word, "=");
    return (int)(mark && mark < word + length ? (size_t)(mark - word) + strlen("://") : length);
}

static void print_help(const struct command *command)
{
    printf("Usage: turnkeep %s%s%s [FLAGS]\n\n%s\n\n", command->name, command->operand ? " " : "",
           command->operand ? command->operand : "", command->summary);
    for (int i = 0; i < FLAGS_MAX && command->flags[i].name; i++) {
        const struct flag *flag = &command->flags[i];
        char form[64];
        snprintf(form, sizeof form, "--%s %s", flag->name, flag->value ? flag->value : "");
        printf("  %-24s %s\n", form, flag->help);
    }
}

// Returns how many words it used, or 0 after printing an error.
static int take_word(struct arguments *arguments, const char *word, const char *following)
{
    const struct command *command = arguments->command;
    bool lacks_operand = command->operand && !arguments->operand;
    if (lacks_operand && (word[0] != '-' || !word[1])) {
        arguments->operand = word;
        return 1;
    }
    // For one that begins with a dash, as a player's name may.
    if (lacks_operand && following && text_equal(word, "--")) {
        arguments->operand = following;
        return 2;
    }
    size_t length = strcspn(word, "=");
    int index = strncmp(word, "--", 2) == 0 ? find_flag(command, word + 2, length - 2) : -1;
    if (index < 0) {
        log_line("%s does not take %.*s. See turnkeep %s --help.", command->name,
                 word_shown_length(word), word, command->name);
        return 0;
    }
    const struct flag *flag = &command->flags[index];
    const char *attached = word[length] ? word + length + 1 : NULL;
    bool value_follows = following && strncmp(following, "--", 2) != 0;
    if (flag->value ? !attached && !value_follows : attached != NULL) {
        log_line("--%s takes %s.", flag->name, flag->value ? flag->value : "no value");
        return 0;
    }
    if (flag->value && !attached) {
        arguments->values[index] = following;
        return 2;
    }
    arguments->values[index] = attached ? attached : "";
    return 1;
}

static int run_part(const struct command *command, int argc, char **argv)
{
    const char *word = argc > 0 ? argv[0] : "";
    size_t skip = strlen(command->name) + 1;
    for (const struct command *const *part = command->parts; *part; part++) {
        if (text_equal((*part)->name + skip, word))
            return command_run(*part, argc - 1, argv + 1);
    }
    bool wants_help = text_equal(word, "--help") || text_equal(word, "-h");
    if (*word && !wants_help)
        log_line("There is no command %s %.*s.", command->name, word_shown_length(word), word);
    FILE *out = wants_help ? stdout : stderr;
    fprintf(out, "Usage: turnkeep %s COMMAND [FLAGS]\n\n", command->name);
    for (const struct command *const *part = command->parts; *part; part++)
        fprintf(out, "  %-10s %s\n", (*part)->name + skip, (*part)->summary);
    return wants_help ? EXIT_DONE : EXIT_WRONG_CALL;
}

int command_run(const struct command *command, int argc, char **argv)
{
    if (command->parts)
        return run_part(command, argc, argv);
    struct arguments arguments = {.command = command};
    for (int i = 0; i < argc;) {
        if (text_equal(argv[i], "--help") || text_equal(argv[i], "-h")) {
            print_help(command);
            return EXIT_DONE;
        }
        int used = take_word(&arguments, argv[i], i + 1 < argc ? argv[i + 1] : NULL);
        if (used == 0)
            return EXIT_WRONG_CALL;
        i += used;
    }
    if (command->operand && !arguments.operand) {
        log_line("%s needs %s. See turnkeep %s --help.", command->name, command->operand,
                 command->name);
        return EXIT_WRONG_CALL;
    }
    return command->run(&arguments);
}

const char *arguments_get(const struct arguments *arguments, const char *flag)
{
    int index = find_flag(arguments->command, flag, strlen(flag));
    return index < 0 ? NULL : arguments->values[index];
}

bool arguments_get_int(const struct arguments *arguments, const char *flag, int64_t min,
                       int64_t max, int64_t *value)
{
    const char *text = arguments_get(arguments, flag);
    if (!text || text_to_int(text, min, max, value))
        return true;
    log_line("--%s must be a whole number from %" PRId64 " to %" PRId64 ", not \"%s\".", flag, min,
             max, text);
    return false;
}

int command_finish_output(const char *what)
{
    if (fflush(stdout) == 0 && !ferror(stdout))
        return EXIT_DONE;
    log_line("Cannot write the %s: %s.", what, strerror(errno));
    return EXIT_FAILED;
}
