// A second version of Bids, each of whose calls fails when a fault has its name, as a script's
// may. It fails as badly as ruleset.h allows: with the work done, and the cause in all it writes.
#include "common/base/memory.h"
#include "common/referee.h"
#include "common/rulesets.h"
#include "tests/faults/server/faults.h"

static const struct ruleset *real;

struct session {
    void *begun;
    const char *failure; // the member's name
    // The faults are read once for each member, as a bot makes many calls.
    const char *asked[32];
};

#define SESSION ((struct session *)setup)
#define REAL(member, ...) real->member(SESSION->begun, __VA_ARGS__)
#define REFEREE(call, ...) referee_##call(&(struct referee){real, SESSION->begun}, __VA_ARGS__)
#define FAILS() fails(SESSION, __func__)
#define CAUSE "Out of steps in %s."

static bool fails(struct session *session, const char *member)
{
    const char **asked = session->asked;
    while (*asked && *asked != member)
        asked++;
    if (!*asked && !session->failure && fault_strikes(member))
        session->failure = member;
    *asked = member;
    return session->failure != NULL;
}

static bool blame(const struct session *session, struct error *error)
{
    return error_set(error, ERROR_INTERNAL, CAUSE, session->failure);
}

static void spoil(const struct session *session, struct buffer *out)
{
    buffer_printf(out, CAUSE, session->failure);
}

static void *load_setup(const struct ruleset *ruleset, const struct cJSON *definition,
                        struct error *error)
{
    if (!fault_strikes(__func__))
        return real->load_setup(ruleset, definition, error);
    error_format(error, ERROR_INTERNAL, CAUSE, __func__);
    return NULL;
}

static void *begin(const void *setup)
{
    return memory_copy(&(struct session){.begun = real->begin(setup)}, sizeof(struct session));
}

static bool end(void *setup, struct error *error)
{
    bool is_sound = real->end(SESSION->begun, error) && (!FAILS() || blame(SESSION, error));
    free(setup);
    return is_sound;
}

static void start(const void *setup, const struct seed *seed, void *state)
{
    if (!FAILS())
        REAL(start, seed, state);
}

static bool parse_action(const void *setup, const struct cJSON *json, void *action,
                         struct error *error)
{
    return FAILS() ? blame(SESSION, error) : REFEREE(parse_action, json, action, error);
}

static void write_action(const void *setup, const void *action, int seat, int viewer,
                         struct json_writer *json)
{
    FAILS() ? spoil(SESSION, json->out) : REFEREE(write_action, action, seat, viewer, json);
}

static bool apply(const void *setup, void *state, int seat, const void *action,
                  struct effects *effects, struct error *error)
{
    bool is_applied = !SESSION->failure && REAL(apply, state, seat, action, effects, error);
    return FAILS() ? blame(SESSION, error) : is_applied;
}

static void walk_legal(const void *setup, const void *state, int seat, int kind,
                       action_visitor *visit, void *context)
{
    if (!FAILS())
        REAL(walk_legal, state, seat, kind, visit, context);
}

static seat_set seats_to_move(const void *setup, const void *state)
{
    return FAILS() ? 0 : REAL(seats_to_move, state);
}

static seat_set seats_playing(const void *setup, const void *state)
{
    return FAILS() ? 0 : REAL(seats_playing, state);
}

static void result(const void *setup, const void *state, struct result *outcome)
{
    if (!FAILS())
        REAL(result, state, outcome);
}

static void resign(const void *setup, void *state, int seat, struct effects *effects)
{
    if (!FAILS())
        REAL(resign, state, seat, effects);
}

static void write_setup(const void *setup, int viewer, struct json_writer *json)
{
    FAILS() ? spoil(SESSION, json->out) : REAL(write_setup, viewer, json);
}

static void write_state(const void *setup, const void *state, int viewer, struct json_writer *json)
{
    FAILS() ? spoil(SESSION, json->out) : REAL(write_state, state, viewer, json);
}

static void write_event(const void *setup, const struct event *event, int viewer,
                        struct json_writer *json)
{
    FAILS() ? spoil(SESSION, json->out) : REFEREE(write_event, event, viewer, json);
}

static void redeal(const void *setup, void *state, seat_set knowers, const struct seed *seed)
{
    if (!FAILS())
        REAL(redeal, state, knowers, seed);
}

static void code_state(const void *setup, void *state, struct codec *codec)
{
    if (is_decoding(codec)) {
        REAL(code_state, state, codec);
        fails(SESSION, "decode");
        return;
    }
    fails(SESSION, "encode") ? spoil(SESSION, codec->out) : REAL(code_state, state, codec);
}

__attribute__((constructor)) static void add_failing_version(void)
{
    static struct ruleset failing;
    failing = *(real = rulesets_find("bids"));
    failing.version++;
    failing.load_setup = load_setup;
    failing.begin = begin;
    failing.end = end;
    failing.start = start;
    failing.by_hand.parse_action = parse_action;
    failing.by_hand.write_action = write_action;
    failing.apply = apply;
    failing.walk_legal = walk_legal;
    failing.seats_to_move = seats_to_move;
    failing.seats_playing = seats_playing;
    failing.result = result;
    failing.resign = resign;
    failing.write_setup = write_setup;
    failing.write_state = write_state;
    failing.by_hand.write_event = write_event;
    failing.redeal = redeal;
    failing.code_state = code_state;
    rulesets_add(&failing);
}
