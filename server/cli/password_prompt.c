#include "server/cli/password_prompt.h"

#include <stdio.h>
#include <unistd.h>

#include "server/api/accounts/passwords.h"
#include "server/runtime/lines.h"

enum {
    LINE_SIZE = 2048 // more than the longest password takes
};

// getpass restores the terminal's echo, and keeps its answer only until the next call.
static const char *ask(struct arena *arena, const char *question)
{
    const char *answer = getpass(question);
    return arena_copy_text(arena, answer ? answer : "");
}

static const char *read_first_line(struct arena *arena)
{
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    char *line = arena_alloc(arena, LINE_SIZE);
    if (!fgets(line, LINE_SIZE, stdin))
        return "";
    line[strcspn(line, "\r\n")] = '\0';
    size_t size = strlen(byte_order_mark);
    return strncmp(line, byte_order_mark, size) == 0 ? line + size : line;
}

static bool read_password(struct arena *arena, const char **password, struct error *error)
{
    bool is_typed = isatty(STDIN_FILENO);
    *password = is_typed ? ask(arena, "New password: ") : read_first_line(arena);
    if (!is_typed && !**password)
        return error_set(error, ERROR_MISSING_FIELD,
                         "Give the password on standard input, or run this in a terminal.");
    return line_check_encoding(*password, "password", error) &&
           password_check_length(*password, error) &&
           (!is_typed || text_equal(*password, ask(arena, "Again: ")) ||
            error_set(error, ERROR_INVALID_FIELD, "The two passwords differ."));
}

const char *password_prompt(struct arena *arena, struct error *error)
{
    const char *password = NULL;
    char *hash = arena_alloc(arena, crypto_pwhash_STRBYTES);
    if (!read_password(arena, &password, error))
        return NULL;
    if (password_hash(line_compose(arena, password), hash))
        return hash;
    error_format(error, ERROR_INTERNAL, "There is too little memory to hash a password.");
    return NULL;
}
