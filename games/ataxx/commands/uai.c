// turnkeep uai: plays Ataxx by the Universal Ataxx Interface, on standard input and output.
#include <stdio.h>
#include <strings.h>

#include "common/base/json_fields.h"
#include "common/base/memory.h"
#include "games/ataxx/commands/uai_search.h"
#include "games/ataxx/rules/ataxx.h"
#include "games/hexxagon/rules/notation.h"
#include "games/hexxagon/rules/play.h"
#include "server/cli/command.h"
#include "server/runtime/text.h"

enum {
    LINE_BYTES_MAX = 65536, // the moves of the longest possible game take under 30,000
    MOVES_TO_PLAN_FOR = 30,
    SPARE_MILLISECONDS = 20
};

#define LIMIT_MAX (INT64_MAX / 4)

struct session {
    struct rules rules;
    char fen[FEN_LENGTH_MAX + 1]; // that of `rules`; empty for the usual start
    bool has_position;            // false after one was refused, so that no stale one is played
    struct uai_search search;
    bool quits;
};

// "" at the end of the line.
static const char *next_word(char **rest)
{
    const char *word = strtok_r(NULL, " \t\r\n", rest);
    return word ? word : "";
}

static bool start_from(struct session *session, const char *fen, struct error *error)
{
    if (!session->rules.setup || !text_equal(session->fen, fen)) {
        struct rules rules;
        cJSON *options = cJSON_CreateObject();
        cJSON_AddStringToObject(options, "fen", fen);
        bool made = rules_make(&rules, &ataxx_ruleset, options, PLAYERS_MIN, error);
        cJSON_Delete(options);
        if (!made)
            return false;
        const struct hexx_setup *old = session->rules.setup;
        const struct hexx_setup *fresh = rules.setup;
        // What was learnt holds for as long as the holes are the same.
        if (old &&
            memcmp(old->layout.on_board, fresh->layout.on_board, sizeof old->layout.on_board) != 0)
            uai_search_forget(&session->search);
        rules_free(&session->rules);
        session->rules = rules;
        TEXT_COPY(session->fen, fen);
    }
    session->search.setup = session->rules.setup;
    session->search.state = session->search.setup->start;
    return true;
}

static bool play_moves(struct session *session, char **rest, struct error *error)
{
    struct uai_search *search = &session->search;
    for (const char *word; *(word = next_word(rest));) {
        struct move move;
        if (!hexx_move_read(search->setup, word, &move, error) ||
            !hexx_apply(search->setup, &search->state, search->state.turn,
                        &(struct action){.move = move}, &(struct effects){0}, error))
            return error_set(error, error->kind, "%.20s cannot be played. %s", word, error->detail);
    }
    return true;
}

static bool on_position(struct session *session, char **rest, struct error *error)
{
    const char *source = next_word(rest);
    struct buffer fen = {0};
    for (const char *word; *(word = next_word(rest)) && !text_equal(word, "moves");)
        buffer_printf(&fen, "%s%s", fen.size ? " " : "", word);
    session->has_position =
        (text_equal(source, fen.size ? "fen" : "startpos") ||
         error_set(error, ERROR_BAD_REQUEST,
                   "position takes startpos or fen FEN, and then perhaps moves MOVE ...")) &&
        start_from(session, buffer_text(&fen), error) && play_moves(session, rest, error);
    buffer_free(&fen);
    return session->has_position;
}

enum go_key {
    GO_X_TIME,
    GO_O_TIME,
    GO_X_INCREMENT,
    GO_O_INCREMENT,
    GO_MOVES_TO_GO,
    GO_MOVE_TIME,
    GO_NODES,
    GO_DEPTH,
    GO_KEY_COUNT
};

// x is called black.
static const char *const go_keys[] = {"btime",    "wtime", "binc",  "winc", "movestogo",
                                      "movetime", "nodes", "depth", NULL};

// A value that is given is at least 1: a clock may have run down to 0, or below.
static bool read_go(char **rest, int64_t values[GO_KEY_COUNT], struct error *error)
{
    for (const char *word; *(word = next_word(rest));) {
        int key = 0;
        if (text_equal(word, "infinite"))
            continue;
        if (!words_choose(go_keys, "go", word, &key, error))
            return false;
        const char *number = next_word(rest);
        bool is_negative = *number == '-';
        if (!text_to_int(number + is_negative, 0, LIMIT_MAX, &values[key]))
            return error_set(error, ERROR_BAD_REQUEST, "%s takes a whole number.", word);
        if (is_negative || values[key] == 0)
            values[key] = 1;
    }
    return true;
}

static int64_t plan_time(const int64_t values[GO_KEY_COUNT], int seat)
{
    int64_t left = values[GO_X_TIME + seat];
    if (values[GO_MOVE_TIME] || !left)
        return values[GO_MOVE_TIME];
    int64_t moves = values[GO_MOVES_TO_GO] ? values[GO_MOVES_TO_GO] : MOVES_TO_PLAN_FOR;
    int64_t share = left / moves + values[GO_X_INCREMENT + seat] / 2;
    int64_t most = left / 2 - SPARE_MILLISECONDS;
    share = share < most ? share : most;
    return share > 1 ? share : 1;
}

static bool on_go(struct session *session, char **rest, struct error *error)
{
    int64_t values[GO_KEY_COUNT] = {0};
    bool started =
        (session->has_position ||
         error_set(error, ERROR_BAD_REQUEST, "The last position was refused.")) &&
        read_go(rest, values, error) &&
        (uai_search_start(&session->search,
                          (struct uai_limits){plan_time(values, session->search.state.turn),
                                              values[GO_NODES], values[GO_DEPTH]}) ||
         error_set(error, ERROR_INTERNAL, "The search could not start a thread."));
    // The other side is waiting for a move, whatever went wrong.
    if (!started)
        printf("info string %s\nbestmove 0000\n", error->detail);
    return true;
}

static bool on_setoption(struct session *session, char **rest, struct error *error)
{
    int level = 0;
    if (!text_equal(next_word(rest), "name") || strcasecmp(next_word(rest), "Level") != 0 ||
        !text_equal(next_word(rest), "value"))
        return error_set(error, ERROR_BAD_REQUEST,
                         "The one option is set by: setoption name Level value LEVEL");
    if (!words_choose(bot_levels, "Level", next_word(rest), &level, error))
        return false;
    session->search.level = (enum bot_level)level;
    return true;
}

static bool on_new_game(struct session *session, struct error *error)
{
    uai_search_forget(&session->search);
    session->has_position = start_from(session, "", error);
    return session->has_position;
}

static void introduce(void)
{
    struct buffer levels = {0};
    for (const char *const *level = bot_levels; *level; level++)
        buffer_printf(&levels, " var %s", *level);
    printf("id name Turnkeep " TURNKEEP_VERSION "\nid author the Turnkeep project\n"
           "option name Level type combo default %s%s\nuaiok\n",
           bot_levels[BOT_EXPERT], buffer_text(&levels));
    buffer_free(&levels);
}

// For the commands that wait for a search to end.
static bool change(struct session *session, const char *command, char **rest, struct error *error)
{
    uai_search_finish(&session->search);
    if (text_equal(command, "position"))
        return on_position(session, rest, error);
    if (text_equal(command, "go"))
        return on_go(session, rest, error);
    if (text_equal(command, "setoption"))
        return on_setoption(session, rest, error);
    return on_new_game(session, error);
}

static bool obey(struct session *session, char *line, struct error *error)
{
    char *rest = NULL;
    const char *command = strtok_r(line, " \t\r\n", &rest);
    if (!command)
        return true;
    session->quits = text_equal(command, "quit");
    if (text_lists("position go setoption uainewgame", command))
        return change(session, command, &rest, error);
    if (text_lists("stop quit", command))
        uai_search_stop(&session->search);
    else if (text_equal(command, "uai"))
        introduce();
    else if (text_equal(command, "isready"))
        puts("readyok");
    else
        return error_set(error, ERROR_BAD_REQUEST, "There is no command %.20s.", command);
    return true;
}

// Reads on to the end of a line that did not fit.
static bool check_length(struct session *session, const char *line, struct error *error)
{
    if (strlen(line) <= LINE_BYTES_MAX || line[LINE_BYTES_MAX] == '\n')
        return true;
    for (int next = 0; next != '\n' && next != EOF;)
        next = getchar();
    session->has_position = false;
    return error_set(error, ERROR_BAD_REQUEST, "A line has at most %d bytes.", LINE_BYTES_MAX);
}

static int run_uai(const struct arguments *arguments)
{
    (void)arguments;
    struct session session = {.search.level = BOT_EXPERT};
    struct error error;
    char *line = memory_zeroed(LINE_BYTES_MAX + 2);
    setvbuf(stdout, NULL, _IOLBF, 0);
    on_new_game(&session, &error);
    while (!session.quits && fgets(line, LINE_BYTES_MAX + 2, stdin)) {
        if (!check_length(&session, line, &error) || !obey(&session, line, &error))
            printf("info string %s\n", error.detail);
    }
    uai_search_finish(&session.search);
    uai_search_forget(&session.search);
    rules_free(&session.rules);
    free(line);
    return EXIT_DONE;
}

static const struct command uai_command = {
    .name = "uai",
    .summary = "Play Ataxx for another program, by the Universal Ataxx Interface.",
    .run = run_uai,
};

BEFORE_MAIN static void add_uai(void)
{
    command_add(&uai_command);
}
