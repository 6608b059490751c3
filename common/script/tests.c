// An author's own tests of positions.
#include "common/base/json_fields.h"
#include "common/referee.h"
#include "common/script/flow.h"
#include "common/script/plain.h"

struct test {
    int number;
    const cJSON *declared;
    const char *where;
    struct referee referee;
    struct session *session;
    void *state;
};

// False if the test has no function of that name.
static bool push_part(struct machine *machine, const struct test *test, const char *name)
{
    lua_State *lua = machine->lua;
    push_hook(lua, "tests");
    lua_geti(lua, -2, test->number);
    bool has_it = lua_getfield(lua, -1, name) == LUA_TFUNCTION;
    lua_pushvalue(lua, -3);
    return has_it;
}

static void run_arrange(struct machine *machine, void *test)
{
    if (push_part(machine, test, "arrange"))
        lua_call(machine->lua, 1, 0);
}

static void run_check(struct machine *machine)
{
    plain_open(machine);
    if (push_part(machine, machine->run->context, "check"))
        lua_call(machine->lua, 1, 0);
}

static bool arrange(struct test *test)
{
    struct position **position = test->state;
    struct buffer events = {0};
    struct effects effects = {.events = &events};
    struct flow flow = flow_begin(test->session, *position, NOBODY, &effects);
    bool is_arranged =
        *position && flow_change(&flow, run_arrange, test, test->where) && flow_settle(&flow);
    position_release(*position);
    *position = flow.position;
    buffer_free(&events);
    return is_arranged;
}

static bool play(const struct test *test, const cJSON *move, int number, struct error *error)
{
    struct buffer events = {0};
    struct effects effects = {.events = &events};
    struct error refusal;
    union action_space action;
    int seat = json_get(move, "seat")->valueint - 1;
    bool is_made = true;
    if (json_get(move, "resigns"))
        ASK(&test->referee, resign, test->state, seat, &effects);
    else
        is_made =
            referee_parse_action(&test->referee, json_get(move, "action"), &action, &refusal) &&
            ASK(&test->referee, apply, test->state, seat, &action, &effects, &refusal);
    buffer_free(&events);
    const char *expected = cJSON_GetStringValue(json_get(move, "refused"));
    if (is_made && expected)
        return error_set(error, ERROR_INTERNAL, "%s: Move %d was not refused.", test->where,
                         number);
    if (!is_made && !(expected && strstr(refusal.detail, expected)))
        return error_set(error, ERROR_INTERNAL, "%s: Move %d was refused: %s", test->where, number,
                         refusal.detail);
    return true;
}

static bool check_winners(const struct test *test, struct error *error)
{
    const struct standing *standing = &(*(struct position **)test->state)->it.standing;
    const cJSON *winners = json_get(test->declared, "winners");
    const cJSON *winner;
    seat_set expected = 0;
    cJSON_ArrayForEach (winner, winners)
        expected |= seat_bit(winner->valueint - 1);
    if (winners && !standing->reason[0])
        return error_set(error, ERROR_INTERNAL, "%s: The game is not over.", test->where);
    return !winners || standing->winners == expected ||
           error_set(error, ERROR_INTERNAL, "%s: The game has other winners.", test->where);
}

static bool play_through(struct test *test, struct error *error)
{
    struct seed seed = seed_from_text(json_get(test->declared, "seed")->valuestring);
    test->state = referee_start(&test->referee, &seed);
    if (!arrange(test))
        return false;
    int number = 0;
    const cJSON *move;
    cJSON_ArrayForEach (move, json_get(test->declared, "moves")) {
        if (!play(test, move, ++number, error))
            return false;
    }
    struct run run = {run_check,
                      test,
                      .position = *(struct position **)test->state,
                      PURPOSE_LOOK,
                      NOBODY,
                      test->where,
                      .steps_left = STEPS_TO_LOAD};
    return session_run(test->session, &run) && check_winners(test, error);
}

static bool run_test(const struct ruleset *ruleset, struct test *test, struct error *error)
{
    const cJSON *options = json_get(test->declared, "options");
    struct rules rules;
    test->where = json_get(test->declared, "where")->valuestring;
    if (!rules_make(&rules, ruleset, cJSON_IsObject(options) ? options : NULL,
                    json_get(test->declared, "seats")->valueint, error))
        return error_set(error, ERROR_INTERNAL, "%s: %s", test->where, error->detail);
    test->referee = referee_begin(&rules);
    test->session = (struct session *)test->referee.setup;
    bool has_passed = play_through(test, error);
    has_passed &= referee_end(&test->referee, error);
    state_free(ruleset, test->state);
    rules_free(&rules);
    return has_passed;
}

int script_run_tests(const struct ruleset *ruleset,
                     void (*report)(void *context, const char *name, const char *failure),
                     void *context)
{
    int failed = 0;
    int number = 0;
    const cJSON *declared;
    cJSON_ArrayForEach (declared, json_get(ruleset->script->declaration, "tests")) {
        struct error error;
        bool has_passed = run_test(ruleset, &(struct test){++number, .declared = declared}, &error);
        report(context, json_get(declared, "name")->valuestring, has_passed ? NULL : error.detail);
        failed += !has_passed;
    }
    return failed;
}
