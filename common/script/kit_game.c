// The members of `g` and of a seat.
#include <ctype.h>

#include "common/script/events.h"
#include "common/script/kit.h"
#include "common/script/scene.h"

static struct machine *change_game(lua_State *lua)
{
    kit_self(lua, VALUE_GAME);
    scene_will_change(machine_of(lua));
    return machine_of(lua);
}

// The name is on top of the stack, and is popped.
static uint8_t need_routine(struct machine *machine, bool is_decision)
{
    lua_State *lua = machine->lua;
    const char *name =
        need_text(machine, -1, 60, is_decision ? "A decision's name" : "A step's name");
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SLOT_ROUTINE_NUMBERS);
    lua_getfield(lua, -1, name);
    int routine = (int)lua_tointeger(lua, -1) - 1;
    if (routine < 0 || (routine < machine->script->decision_count) != is_decision)
        machine_fail(machine, "`game.%s` is not a %s.", name,
                     is_decision ? "decision" : "function");
    lua_pop(lua, 3);
    return (uint8_t)routine;
}

// What it is to be given is on top of the stack.
static void put_on_stack(struct machine *machine, struct ask ask)
{
    struct scene *scene = &machine->scene;
    if (scene->it.ask_count == ASKS_MAX)
        machine_fail(machine, "Up to %d decisions and steps may wait at once.", ASKS_MAX);
    int floor = scene->floor;
    size_t above = (size_t)(scene->it.ask_count++ - floor);
    memmove(&scene->asks[floor + 1], &scene->asks[floor], above * sizeof *scene->asks);
    memmove(&scene->data[floor + 1], &scene->data[floor], above * sizeof *scene->data);
    scene->asks[floor] = ask;
    scene->data[floor] = ++scene->data_count;
    lua_rawgeti(machine->lua, LUA_REGISTRYINDEX, SLOT_DATA);
    lua_insert(machine->lua, -2);
    lua_rawseti(machine->lua, -2, scene->data_count);
    memset(scene->it.answers, 0, sizeof scene->it.answers);
}

static int ask(lua_State *lua)
{
    struct machine *machine = change_game(lua);
    lua_settop(lua, 4);
    struct ask ask = {need_seats(machine, 2, "Who is asked"), value_is_table(machine, 2), 0, {0}};
    bool is_list = value_is_table(machine, 3);
    lua_Integer count = is_list ? luaL_len(lua, 3) : 1;
    if (!ask.seats)
        machine_fail(machine, "The list of seats to ask is empty.");
    if (count < 1 || count > (ask.is_sealed ? 1 : DECISIONS_AN_ASK_MAX))
        machine_fail(machine,
                     "A seat may be offered 1 to %d decisions, and a list of seats just one.",
                     DECISIONS_AN_ASK_MAX);
    for (int i = 1; i <= count; i++) {
        if (is_list)
            lua_geti(lua, 3, i);
        else
            lua_pushvalue(lua, 3);
        uint8_t routine = need_routine(machine, true);
        if (!memchr(ask.routines, routine, (size_t)ask.count))
            ask.routines[ask.count++] = routine;
    }
    if (ask.is_sealed && machine->script->routines[ask.routines[0]].is_public)
        machine_fail(machine,
                     "A list of seats answers in secret, so its decision cannot be public.");
    put_on_stack(machine, ask);
    return 0;
}

static int later(lua_State *lua)
{
    struct machine *machine = change_game(lua);
    lua_settop(lua, 3);
    lua_pushvalue(lua, 2);
    put_on_stack(machine, (struct ask){.count = 1, .routines = {need_routine(machine, false)}});
    return 0;
}

static int cancel(lua_State *lua)
{
    struct scene *scene = &change_game(lua)->scene;
    scene->it.ask_count = scene->floor = 0;
    memset(scene->it.answers, 0, sizeof scene->it.answers);
    return 0;
}

static int finish(lua_State *lua)
{
    struct machine *machine = change_game(lua);
    struct standing *standing = &machine->scene.it.standing;
    need_settings(machine, 2, WORDS("winners", "reason"));
    bool is_by_score = lua_getfield(lua, 2, "winners") == LUA_TNIL;
    standing->winners = is_by_score ? standing_leaders(standing, machine->script->lowest_wins)
                                    : need_seats(machine, 3, "`winners`");
    const char *reason = lua_getfield(lua, 2, "reason") == LUA_TNIL
                             ? "finished"
                             : need_text(machine, 4, NAME_SIZE - 1, "`reason`");
    if (!islower((unsigned char)*reason) || !is_plain_name(reason, strlen(reason)))
        machine_fail(machine, "`reason` is a key of `game.endings`, such as \"noMoves\".");
    *put_bytes(standing->reason, reason, strlen(reason)) = '\0';
    return 0;
}

static int end_turn(lua_State *lua)
{
    change_game(lua)->run->effects->ended_turn = true;
    return 0;
}

static int disclose(lua_State *lua)
{
    struct machine *machine = change_game(lua);
    scene_reveal(machine);
    machine->run->effects->discloses = true;
    return 0;
}

static int random_number(lua_State *lua)
{
    struct machine *machine = change_game(lua);
    int most = need_number(machine, 2, 1, INT_MAX, "The highest number");
    machine_charge(machine, 100);
    scene_reveal(machine);
    uint32_t number = 1 + rng_below(&machine->scene.it.standing.rng, (uint32_t)most);
    machine->run->effects->luck = 65599 * machine->run->effects->luck + number;
    lua_pushinteger(lua, number);
    return 1;
}

static int add_line(struct machine *machine, enum script_event type, sight readers)
{
    scene_will_change(machine);
    machine_charge(machine, 200);
    event_line(machine, type, readers);
    return 0;
}

static int log_line(lua_State *lua)
{
    return add_line(change_game(lua), EVENT_LINE, SIGHT_ALL);
}

static int heading(lua_State *lua)
{
    return add_line(change_game(lua), EVENT_HEADING, SIGHT_ALL);
}

static int tell(lua_State *lua)
{
    struct machine *machine = machine_of(lua);
    int seat = kit_self(lua, VALUE_SEAT);
    return add_line(machine, EVENT_LINE, (sight)seat_bit(seat));
}

static int get_options(lua_State *lua)
{
    struct machine *machine = machine_of(lua);
    const cJSON *option;
    lua_newtable(lua);
    cJSON_ArrayForEach (option, machine->run->setup->options) {
        machine_charge(machine, 16);
        if (cJSON_IsBool(option))
            lua_pushboolean(lua, cJSON_IsTrue(option));
        else if (cJSON_IsNumber(option))
            lua_pushinteger(lua, option->valueint);
        else
            lua_pushstring(lua, option->valuestring);
        lua_setfield(lua, -2, option->string);
    }
    return 1;
}

static int get_board(lua_State *lua)
{
    if (machine_of(lua)->run->setup->board)
        push_handle(lua, VALUE_BOARD, 0);
    else
        lua_pushnil(lua);
    return 1;
}

static int give_seats(lua_State *lua, seat_set left_out)
{
    int count = machine_of(lua)->run->setup->seat_count;
    machine_charge(machine_of(lua), 16);
    lua_createtable(lua, count, 0);
    for (int seat = 0, length = 0; seat < count; seat++) {
        if (seat_in(left_out, seat))
            continue;
        push_seat(lua, seat);
        lua_rawseti(lua, -2, ++length);
    }
    return 1;
}

static int get_seats(lua_State *lua)
{
    return give_seats(lua, 0);
}

static int get_seats_left(lua_State *lua)
{
    return give_seats(lua, machine_of(lua)->scene.it.standing.eliminated);
}

static int get_number(lua_State *lua)
{
    lua_pushinteger(lua, kit_owner(lua) + 1);
    return 1;
}

static int get_score(lua_State *lua)
{
    lua_pushinteger(lua, machine_of(lua)->scene.it.standing.scores[kit_owner(lua)]);
    return 1;
}

static int next_seat(lua_State *lua)
{
    const struct machine *machine = machine_of(lua);
    int seat_count = machine->run->setup->seat_count;
    int from = kit_self(lua, VALUE_SEAT);
    int steps = lua_isnoneornil(lua, 2) ? 1 : need_number(machine_of(lua), 2, -100, 100, "How far");
    int seat = from;
    for (int left = abs(steps); left > 0; left--) {
        int start = seat;
        do
            seat = (seat + (steps < 0 ? seat_count - 1 : 1)) % seat_count;
        while (seat != start && seat_in(machine->scene.it.standing.eliminated, seat));
    }
    push_seat(lua, seat);
    return 1;
}

static int eliminate(lua_State *lua)
{
    struct machine *machine = machine_of(lua);
    seat_set seat = seat_bit(kit_self(lua, VALUE_SEAT));
    scene_will_change(machine);
    machine->scene.it.standing.playing &= ~seat;
    machine->scene.it.standing.eliminated |= seat;
    return 0;
}

static int get_is_out(lua_State *lua)
{
    seat_set eliminated = machine_of(lua)->scene.it.standing.eliminated;
    lua_pushboolean(lua, seat_in(eliminated, kit_self(lua, VALUE_SEAT)));
    return 1;
}

const struct member game_members[] = {
    {"pile", kit_make_pile, false},
    {"secret", kit_make_secret, false},
    {"counter", kit_make_counter, false},
    {"ask", ask, false},
    {"later", later, false},
    {"cancel", cancel, false},
    {"finish", finish, false},
    {"end_turn", end_turn, false},
    {"disclose", disclose, false},
    {"random", random_number, false},
    {"log", log_line, false},
    {"heading", heading, false},
    {"options", get_options, true},
    {"board", get_board, true},
    {"seats", get_seats, true},
    {"seats_left", get_seats_left, true},
    {0},
};

const struct member seat_members[] = {
    {"pile", kit_make_pile, false},       {"secret", kit_make_secret, false},
    {"counter", kit_make_counter, false}, {"tell", tell, false},
    {"next", next_seat, false},           {"eliminate", eliminate, false},
    {"is_out", get_is_out, true},         {"number", get_number, true},
    {"score", get_score, true},           {0},
};
