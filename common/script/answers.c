// Making answers from a seat's offers: one by lot, or each in turn.
#include "common/game_kit.h"
#include "common/script/actions.h"

enum {
    LISTED_MAX = 1000,       // answers to one decision
    NUMBERS_LISTED_MAX = 100 // of one range
};

static int draw_below(struct quick_rng *rng, int bound)
{
    return rng ? quick_below(rng, bound) : 0;
}

// Each set of open choices is as likely as any other of its size.
static void pick_choices(const struct offers *offers, struct quick_rng *rng, struct filled *filled)
{
    const struct field *field = filled->field;
    int wanted = field->min + draw_below(rng, field->max - field->min + 1);
    for (int i = field->first, left = field->open_count; filled->count < wanted; i++) {
        if (offers_choice(offers, i)->is_open && draw_below(rng, left--) < wanted - filled->count)
            filled->choices[filled->count++] = (int16_t)i;
    }
}

void answer_pick(const struct script *script, const struct offers *offers, struct quick_rng *rng,
                 struct answer *answer)
{
    const struct offer *offer = offers->list;
    struct lottery lottery = {rng, 0};
    for (int i = 0; rng && i < offers->count; i++) {
        if (lottery_enter(&lottery, script->routines[offers->list[i].decision].weight))
            offer = &offers->list[i];
    }
    answer->offers = offers;
    answer->decision = offer->decision;
    answer->count = 0;
    for (int next = offer->field; next != NO_FIELD;) {
        struct filled *filled = &answer->fields[answer->count++];
        const struct field *field = filled->field = &offers->fields[next];
        filled->count = 0;
        if (field->shape == FIELD_RANGE)
            filled->number = field->min + draw_below(rng, field->max - field->min + 1);
        else
            pick_choices(offers, rng, filled);
        next = filled_next(offers, filled);
    }
}

struct walk {
    struct session *session;
    action_visitor *visit;
    void *context;
    struct answer answer;
    int left; // that may yet be listed for this decision
    bool has_stopped;
};

// Each of these gives false to go no further.
static bool walk_from(struct walk *walk, int next);

static bool walk_range(struct walk *walk, struct filled *filled)
{
    int64_t span = (int64_t)filled->field->max - filled->field->min;
    int64_t gaps = span < NUMBERS_LISTED_MAX ? span : NUMBERS_LISTED_MAX - 1;
    for (int64_t i = 0; i <= gaps; i++) {
        filled->number = (int)(filled->field->min + (gaps ? span * i / gaps : 0));
        if (!walk_from(walk, filled->field->next))
            return false;
    }
    return true;
}

// Takes so many more from the choices from `from` on, of which `left` are open. Twins are taken in
// order, so that no answer comes twice.
static bool walk_choices(struct walk *walk, struct filled *filled, int from, int left, int wanted)
{
    const struct offers *offers = walk->answer.offers;
    if (wanted == 0)
        return walk_from(walk, filled_next(offers, filled));
    int before = filled->count;
    bool goes_on = true;
    for (int i = from; goes_on && left >= wanted && i < filled->field->first + filled->field->count;
         i++) {
        const struct choice *choice = offers_choice(offers, i);
        if (!choice->is_open || choice->copies == 0)
            continue;
        left -= filled->field->shape == FIELD_LIST ? choice->copies : 0;
        for (int twin = i, taken = 1; goes_on && twin >= 0 && taken <= wanted; taken++) {
            filled->choices[filled->count++] = (int16_t)twin;
            goes_on = walk_choices(walk, filled, i + 1, left, wanted - taken);
            twin = offers_choice(offers, twin)->next_twin;
        }
        filled->count = before;
    }
    return goes_on;
}

static bool walk_from(struct walk *walk, int next)
{
    struct answer *answer = &walk->answer;
    if (next == NO_FIELD) {
        struct script_action action;
        action_from_answer(walk->session, answer, &action);
        walk->has_stopped = !walk->visit(walk->context, &action);
        return !walk->has_stopped && --walk->left > 0;
    }
    struct filled *filled = &answer->fields[answer->count++];
    const struct field *field = filled->field = &answer->offers->fields[next];
    filled->count = 0;
    bool goes_on = field->shape != FIELD_RANGE || walk_range(walk, filled);
    for (int size = field->min; field->shape != FIELD_RANGE && size <= field->max && goes_on;
         size++)
        goes_on = walk_choices(walk, filled, field->first, field->open_count, size);
    answer->count--;
    return goes_on;
}

void answers_walk(struct session *session, const struct offers *offers, int decision,
                  action_visitor *visit, void *context)
{
    struct walk walk = {session, visit, context, .answer.offers = offers};
    for (int i = 0; i < offers->count && !walk.has_stopped; i++) {
        walk.answer.decision = offers->list[i].decision;
        walk.left = LISTED_MAX;
        if (decision == ACTION_KIND_ANY || decision == walk.answer.decision)
            walk_from(&walk, offers->list[i].field);
    }
}

void answer_push(struct machine *machine, const struct answer *answer, int seat)
{
    lua_State *lua = machine->lua;
    const struct offers *offers = answer->offers;
    lua_createtable(lua, 0, answer->count + 1);
    push_seat(lua, seat);
    lua_setfield(lua, -2, "seat");
    for (const struct filled *filled = answer->fields; filled < answer->fields + answer->count;
         filled++) {
        if (filled->field->shape == FIELD_RANGE)
            lua_pushinteger(lua, filled->number);
        if (filled->field->shape == FIELD_LIST)
            lua_createtable(lua, filled->count, 0);
        for (int i = 0; i < filled->count; i++) {
            const struct choice *choice = offers_choice(offers, filled->choices[i]);
            value_push(machine, choice_value(choice, offers_text(offers, choice->word)));
            if (filled->field->shape == FIELD_LIST)
                lua_rawseti(lua, -2, i + 1);
        }
        lua_setfield(lua, -2, offers_text(offers, filled->field->name));
    }
}
