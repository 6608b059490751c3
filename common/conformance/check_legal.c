#include <stdlib.h>

#include "common/base/json_fields.h"
#include "common/conformance/checks.h"

enum {
    DEFAULT_ACTIONS_A_TURN_MAX = 200,
    FULLY_CHECKED_A_KIND = 3
};

struct walk {
    struct trial *trial;
    int seat;
    int count;
    int stop_after;
};

static bool apply_listed(void *context, const void *action)
{
    struct walk *walk = context;
    struct trial *trial = walk->trial;
    int mark = trial->scratch_used;
    trial_play(trial, trial->state, walk->seat, action, "listedActionsApply");
    trial->scratch_used = mark;
    walk->count++;
    return true;
}

void check_listed_actions_apply(struct trial *trial, int seat)
{
    struct walk walk = {.trial = trial, .seat = seat};
    ASK(&trial->referee, walk_legal, trial->state, seat, ACTION_KIND_ANY, apply_listed, &walk);
    EXPECT(trial, walk.count > 0, "listIsNotEmpty", "Seat %d is to move, and has no action.", seat);
}

static bool count_and_stop(void *context, const void *action)
{
    (void)action;
    struct walk *walk = context;
    return ++walk->count < walk->stop_after;
}

static void check_walk_stops(struct trial *trial, int seat, int listed)
{
    struct walk walk = {.stop_after = 1 + quick_below(&trial->rng, listed)};
    ASK(&trial->referee, walk_legal, trial->state, seat, ACTION_KIND_ANY, count_and_stop, &walk);
    EXPECT(trial, walk.count == walk.stop_after, "walkStops",
           "Told to stop after %d actions, the walk gave %d.", walk.stop_after, walk.count);
}

struct lines {
    const char **items;
    int count;
};

static struct lines split_lines(struct trial *trial, struct bytes text)
{
    struct buffer *copy = trial_buffer(trial);
    struct buffer *starts = trial_buffer(trial);
    buffer_append(copy, text.data, text.size);
    char *rest = buffer_text(copy);
    int count = 0;
    for (; *rest; count++) {
        const char *line = strsep(&rest, "\n");
        buffer_append(starts, &line, sizeof line);
    }
    return (struct lines){(void *)buffer_text(starts), count};
}

static int compare_lines(const void *left, const void *right)
{
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

static void check_no_repeats(struct trial *trial, struct lines lines)
{
    qsort(lines.items, (size_t)lines.count, sizeof *lines.items, compare_lines);
    for (int i = 1; i < lines.count; i++)
        EXPECT(trial, strcmp(lines.items[i - 1], lines.items[i]) != 0, "listHasNoRepeats",
               "%s is listed twice.", lines.items[i]);
}

// Gives the index of its kind.
static int check_line_parses(struct trial *trial, int seat, const char *line,
                             union action_space *action)
{
    struct bytes text = {line, strlen(line)};
    cJSON *tree = expect_object(trial, text, "A listed action");
    struct error error = {0};
    EXPECT(trial, referee_parse_action(&trial->referee, tree, action, &error), "actionsRoundTrip",
           "The listed %s does not parse: %s", line, error.detail);
    expect_same(trial, text, trial_action_text(trial, action, seat, seat), "actionsRoundTrip",
                "A listed action, parsed and written again,");
    const char *name = cJSON_GetStringValue(json_get(tree, "action"));
    int kind = name ? forms_find(trial->ruleset->forms->actions, name) : -1;
    EXPECT(trial, kind >= 0, "kindsAreDeclared", "%s is of no declared kind.", line);
    return kind;
}

// A few of each kind get every check, so that rare kinds are not lost among common ones.
static void check_some(struct trial *trial, int seat, struct bytes list)
{
    struct lines lines = split_lines(trial, list);
    for (int i = 0; i < lines.count && i < FULLY_CHECKED_A_KIND; i++) {
        int mark = trial->scratch_used;
        int chosen = quick_below(&trial->rng, lines.count);
        union action_space action;
        union action_space next;
        check_line_parses(trial, seat, lines.items[chosen], &action);
        check_line_parses(trial, seat, lines.items[(chosen + 1) % lines.count], &next);
        check_choice_is_secret_throughout(trial, seat, &action, &next);
        check_action(trial, seat, &action);
        check_mutated_action(trial, seat, &action);
        trial->scratch_used = mark;
    }
}

void check_list_as_text(struct trial *trial, int seat)
{
    struct bytes list = trial_legal_text(trial, trial->state, seat, ACTION_KIND_ANY);
    expect_same(trial, list,
                trial_legal_text(trial, trial_copy(trial, trial->state), seat, ACTION_KIND_ANY),
                "listIsStable", "A second walk");
    struct lines lines = split_lines(trial, list);
    check_walk_stops(trial, seat, lines.count);

    struct buffer *of_kind[SCRATCH_MAX];
    int kind_count = 0;
    for (; trial->ruleset->forms->actions[kind_count].name; kind_count++)
        of_kind[kind_count] = trial_buffer(trial);
    int mark = trial->scratch_used;
    for (int i = 0; i < lines.count; i++) {
        union action_space action;
        struct buffer *same_kind = of_kind[check_line_parses(trial, seat, lines.items[i], &action)];
        buffer_append_text(same_kind, lines.items[i]);
        buffer_append_char(same_kind, '\n');
        trial->scratch_used = mark;
    }
    check_no_repeats(trial, lines);
    for (int kind = 0; kind < kind_count; kind++) {
        struct bytes filtered = trial_legal_text(trial, trial->state, seat, kind);
        expect_same(trial, buffer_bytes(of_kind[kind]), filtered, "kindFilters",
                    trial->ruleset->forms->actions[kind].name);
        check_some(trial, seat, filtered);
        trial->scratch_used = mark;
    }
}

void check_default_action(struct trial *trial, int seat)
{
    void *state = trial_copy(trial, trial->state);
    for (int played = 0; played < DEFAULT_ACTIONS_A_TURN_MAX; played++) {
        int mark = trial->scratch_used;
        union action_space action;
        referee_default_action(&trial->referee, state, seat, &action);
        struct outcome outcome = trial_play(trial, state, seat, &action, "defaultActionApplies");
        if (outcome.ended_turn || !seat_in(trial_to_move(trial, outcome.state), seat))
            return;
        state_assign(trial->ruleset, state, outcome.state);
        trial->scratch_used = mark;
    }
    trial_breach(trial, "defaultActionEndsTurn", "Seat %d is in the same turn after %d of them.",
                 seat, DEFAULT_ACTIONS_A_TURN_MAX);
}
