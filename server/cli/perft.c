// turnkeep perft: counts the sequences of legal actions, to compare the rules with other programs'.
#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

#include "common/referee.h"
#include "server/cli/game_flags.h"
#include "server/runtime/log.h"

enum {
    DEPTH_MAX = 64
};

struct census {
    struct rules rules;
    struct referee referee;
    bool plain;
    bool divide;
    bool shows_progress;
    struct buffer lines; // of --divide, kept back in case the rules fail
    struct error error;  // why a listed action was refused, if one was
};

struct branch {
    struct census *census;
    const void *state;
    void *next; // room for a state
    int seat;
    int depth;
    bool is_root;
    uint64_t count;
};

static uint64_t count_from(struct census *census, const void *state, int depth, bool is_root);

static void show_action(const struct branch *branch, const void *action, uint64_t count)
{
    const struct referee *referee = &branch->census->referee;
    if (branch->census->divide) {
        referee_write_action(referee, action, branch->seat, VIEWER_ADMIN,
                             &(struct json_writer){.out = &branch->census->lines});
        buffer_printf(&branch->census->lines, " %" PRIu64 "\n", count);
    }
    if (branch->census->shows_progress)
        fprintf(stderr, "\r%" PRIu64 " so far\033[K", branch->count);
}

static bool count_after(void *context, const void *action)
{
    struct branch *branch = context;
    struct census *census = branch->census;
    const struct referee *referee = &census->referee;
    state_assign(referee->ruleset, branch->next, branch->state);
    if (!ASK(referee, apply, branch->next, branch->seat, action, &(struct effects){0},
             &census->error))
        return false;
    uint64_t count = count_from(census, branch->next, branch->depth - 1, false);
    branch->count += count;
    if (branch->is_root)
        show_action(branch, action, count);
    return census->error.kind == ERROR_NONE;
}

// Of several seats that are to move at once, the lowest goes first.
static uint64_t count_from(struct census *census, const void *state, int depth, bool is_root)
{
    const struct referee *referee = &census->referee;
    if (depth == 0)
        return 1;
    if (referee->ruleset->perft && !census->plain && !is_root)
        return ASK(referee, perft, state, depth);
    seat_set to_move = ASK(referee, seats_to_move, state);
    if (!to_move)
        return 0;
    struct branch branch = {.census = census,
                            .state = state,
                            .next = state_copy(referee->ruleset, state),
                            .seat = __builtin_ctz(to_move),
                            .depth = depth,
                            .is_root = is_root};
    ASK(referee, walk_legal, state, branch.seat, ACTION_KIND_ANY, count_after, &branch);
    state_free(referee->ruleset, branch.next);
    return branch.count;
}

static int print_count(struct census *census, const char *seed_text, int depth)
{
    struct seed seed = seed_from_text(seed_text ? seed_text : "1");
    census->referee = referee_begin(&census->rules);
    void *state = referee_start(&census->referee, &seed);
    uint64_t count = count_from(census, state, depth, true);
    state_free(census->rules.ruleset, state);
    bool has_failed = !referee_end(&census->referee, &census->error);
    if (census->shows_progress)
        fputs("\r\033[K", stderr);
    if (census->error.kind != ERROR_NONE) {
        log_line("%s: %s", has_failed ? "The rules failed" : "A listed action was refused",
                 census->error.detail);
        return EXIT_FAILED;
    }
    printf("%s%" PRIu64 "\n", buffer_text(&census->lines), count);
    return command_finish_output("count");
}

static int run_perft(const struct arguments *arguments)
{
    struct census census = {.plain = arguments_get(arguments, "plain") != NULL,
                            .divide = arguments_get(arguments, "divide") != NULL};
    census.shows_progress = isatty(STDERR_FILENO);
    const struct ruleset *ruleset = NULL;
    struct error error;
    int64_t depth = -1;
    int64_t seats = 0;
    if (!arguments_get_int(arguments, "depth", 0, DEPTH_MAX, &depth) ||
        !arguments_get_int(arguments, "seats", 1, SEATS_MAX, &seats))
        return EXIT_WRONG_CALL;
    if (depth < 0) {
        log_line("perft needs --depth, how many actions to look ahead.");
        return EXIT_WRONG_CALL;
    }
    if (!game_flags_find_ruleset(arguments, &ruleset, &error) ||
        !game_flags_make_rules(arguments, ruleset, seats ? (int)seats : ruleset->min_seats,
                               &census.rules, &error)) {
        log_line("%s", error.detail);
        return EXIT_WRONG_CALL;
    }
    int status = print_count(&census, arguments_get(arguments, "seed"), (int)depth);
    buffer_free(&census.lines);
    rules_free(&census.rules);
    return status;
}

const struct command perft_command = {
    .name = "perft",
    .operand = "RULESET_OR_FOLDER",
    .summary = "Count the sequences of legal actions from the start of a game.",
    .flags =
        {
            {"depth", "N", "How many actions a sequence has."},
            {"options", "JSON", "The game's options, as when creating a game."},
            {"seats", "N", "The default is the fewest that the game takes."},
            {"seed", "TEXT", "For a game with chance in it. The default is 1."},
            {"divide", NULL, "First print the count after each first action."},
            {"plain", NULL, "List and apply every action, even if the game has a faster way."},
        },
    .run = run_perft,
};
