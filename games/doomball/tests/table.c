#include "games/doomball/tests/table.h"

#include <stdio.h>

#include "common/base/json_fields.h"
#include "common/base/json_reader.h"
#include "common/maps.h"

struct fixture table;

void start_game(const char *options, const char *scenario)
{
    struct map_document map = {0};
    struct buffer definition = {0};
    struct seed seed = seed_from_text("doomball");
    cJSON *tree = json_parse(options, strlen(options), NULL);
    rules_free(&table.rules);
    if (scenario) {
        bool is_read =
            map_document_read(&map, (struct bytes){scenario, strlen(scenario)}, maps_source(NULL));
        ck_assert_msg(is_read && maps_check(&doomball_ruleset, &map), "%s",
                      map.problems.items[0].message);
    }
    ck_assert_msg(
        rules_define_on_map(&doomball_ruleset, tree, scenario ? &map : NULL, SEATS, &definition,
                            &table.error) &&
            rules_load(&table.rules, &doomball_ruleset, buffer_bytes(&definition), &table.error),
        "%s", table.error.detail);
    table.setup = table.rules.setup;
    doom_start(table.setup, &seed, &table.state);
    map_document_free(&map);
    buffer_free(&definition);
    cJSON_Delete(tree);
}

static void assert_sound(void)
{
    ck_assert_msg(doomball_ruleset.check_invariants(table.setup, &table.state, &table.error), "%s",
                  table.error.detail);
}

// The first with that key, unless it is a whole id.
static int type_called(const char *name)
{
    const struct roster *roster = &table.setup->roster;
    for (int type = 0; type < roster->count; type++) {
        if (strcmp(type_key(&roster->types[type]), name) == 0)
            return type;
    }
    return doom_find_type(roster, name);
}

static void place_units(int seat, const char *units)
{
    char name[TYPE_TEXT_SIZE];
    char cell[CELL_NAME_SIZE];
    for (int used = 0; sscanf(units, "%31s %2s%n", name, cell, &used) == 2;) {
        int id = seat * ARMY_MAX + table.state.unit_counts[seat]++;
        ck_assert_msg(type_called(name) != NO_TYPE, "There is no %s.", name);
        table.state.units[id] = (struct unit){.type = (uint8_t)type_called(name), .cell = GONE};
        put_unit(&table.state, id, doom_cell_named(cell));
        units += used + (units[used] == ',');
    }
}

void begin(const char *ground, const char *defenders, const char *attackers)
{
    if (!table.setup)
        start_game("{}", NULL);
    uint8_t terrain[CELLS] = {0};
    char symbol[2];
    char cell[CELL_NAME_SIZE];
    table.state = (struct state){.phase = PHASE_BATTLE, .turns_played = 1, .artifact = CELLS - 1};
    for (int used = 0; sscanf(ground, "%1s%2s%n", symbol, cell, &used) == 2; ground += used) {
        if (symbol[0] == '*')
            table.state.artifact = doom_cell_named(cell);
        else
            terrain[doom_cell_named(cell)] = (uint8_t)strcspn(TERRAIN_SYMBOLS, symbol);
    }
    doom_compile_field(&table.setup->fields[0], terrain);
    place_units(0, attackers);
    place_units(1, defenders);
    assert_sound();
}

struct written_coins {
    struct coins coins;
    char faces[16];
    int used;
};

static unsigned toss_as_written(struct coins *coins, int count)
{
    struct written_coins *written = CONTAINER_OF(coins, struct written_coins, coins);
    unsigned heads = 0;
    for (int i = 0; i < count; i++) {
        char face = written->faces[written->used++];
        ck_assert_msg(face, "More coins were tossed than \"%s\".", written->faces);
        heads |= (unsigned)(face == 'H') << i;
    }
    return heads;
}

// Cells after `from` and `to` are the path to it.
static struct action action_from(const char *words, struct written_coins *written)
{
    struct action action = {0};
    int cells[2 + MOVE_MAX] = {0};
    int count = 0;
    char word[sizeof written->faces];
    for (int used = 0; sscanf(words, " %15[^ ;]%n", word, &used) == 1; words += used) {
        if (forms_find(doom_forms.actions, word) >= 0)
            action.kind = (enum action_kind)forms_find(doom_forms.actions, word);
        else if (doom_cell_named(word) != NOWHERE)
            cells[count++] = doom_cell_named(word);
        else if (strcmp(word, "via") != 0)
            memcpy(written->faces, word, sizeof word);
    }
    action.from = cells[0];
    action.to = cells[count > 1];
    for (int i = 2; count > 2 && i <= count; i++)
        action.path.cells[action.path.length++] = (uint8_t)(i < count ? cells[i] : action.to);
    return action;
}

static int mover(void)
{
    seat_set seats = doom_seats_to_move(table.setup, &table.state);
    ck_assert_msg(seats, "The match is over.");
    return __builtin_ctz(seats);
}

static void clear_effects(void)
{
    table.events.size = 0;
    table.effects = (struct effects){.events = &table.events};
}

void play(const char *actions)
{
    for (const char *at = actions; at; at = strchr(at, ';') ? strchr(at, ';') + 1 : NULL) {
        struct written_coins written = {{toss_as_written}, "", 0};
        struct action action = action_from(at, &written);
        clear_effects();
        ck_assert_msg(doom_allows(table.setup, &table.state, mover(), &action, &table.error),
                      "At \"%s\": %s", at, table.error.detail);
        doom_resolve(&(struct play){table.setup, &table.state, &table.effects, &written.coins, 0},
                     mover(), &action);
        doom_advance(table.setup, &table.state, &table.effects);
        ck_assert_msg(!written.faces[written.used], "At \"%s\", only %d coins were tossed.", at,
                      written.used);
        assert_sound();
    }
}

bool try_json(int seat, const char *json)
{
    union action_space action;
    clear_effects();
    bool applied =
        referee_read_action(REFEREE(table.rules), (struct bytes){json, strlen(json)}, &action,
                            &table.error) &&
        doom_apply(table.setup, &table.state, seat, &action, &table.effects, &table.error);
    assert_sound();
    return applied;
}

const char *refusal_of(const char *words)
{
    struct action action = action_from(words, &(struct written_coins){0});
    bool applied =
        doom_apply(table.setup, &table.state, mover(), &action, &(struct effects){0}, &table.error);
    return applied ? "no refusal" : table.error.code;
}

void play_defaults_until(enum phase phase)
{
    while (table.state.phase != phase && table.state.phase != PHASE_OVER) {
        struct action action;
        clear_effects();
        doom_default_action(table.setup, &table.state, mover(), &action);
        ck_assert(doom_apply(table.setup, &table.state, mover(), &action, &table.effects, NULL));
    }
}

static struct json_writer begin_text(void)
{
    table.text.size = 0;
    return (struct json_writer){.out = &table.text};
}

const char *board_in_words(void)
{
    const struct state *state = &table.state;
    struct buffer *text = begin_text().out;
    for (enum role role = 0; role < ROLE_COUNT; role++) {
        const char *comma = "";
        BITS_EACH (cell, state->held[role_of(state, 0) == role ? 0 : 1]) {
            const struct unit *unit = unit_at(state, cell);
            buffer_printf(text, "%s%s %s%s", comma, type_key(type_at(table.setup, state, cell)),
                          CELL_NAME(cell), state->artifact == cell ? "*" : "");
            if (unit->hits)
                buffer_printf(text, " hits:%d", unit->hits);
            buffer_append_text(text, unit->pinned ? " pinned" : "");
            comma = ", ";
        }
        buffer_append_text(text, role == DEFENDER ? " | " : "");
    }
    return buffer_text(text);
}

static bool note_choice(void *from, const void *any_action)
{
    const struct action *action = any_action;
    if (action->from == *(int *)from)
        buffer_printf(&table.text, "%s%s", table.text.size ? " " : "", CELL_NAME(action->to));
    return true;
}

const char *choices(enum action_kind kind, const char *from)
{
    table.text.size = 0;
    doom_walk_legal(table.setup, &table.state, mover(), (int)kind, note_choice,
                    &(int){doom_cell_named(from)});
    return buffer_text(&table.text);
}

const char *preview_of(const char *words)
{
    struct json_writer json = begin_text();
    struct action action = action_from(words, &(struct written_coins){0});
    ck_assert_msg(doom_preview(table.setup, &table.state, mover(), &action, &json, &table.error),
                  "%s", table.error.detail);
    return buffer_text(&table.text);
}

const char *state_for(int viewer)
{
    struct json_writer json = begin_text();
    doom_write_state(table.setup, &table.state, viewer, &json);
    return buffer_text(&table.text);
}

const char *events_for(int viewer)
{
    struct json_writer json = begin_text();
    referee_write_events(REFEREE(table.rules), buffer_bytes(&table.events), viewer, &json);
    return buffer_text(&table.text);
}

const char *outcome(void)
{
    struct result result;
    if (doom_seats_to_move(table.setup, &table.state))
        return "";
    doomball_ruleset.result(table.setup, &table.state, &result);
    buffer_printf(begin_text().out, "%s %s",
                  doom_role_keys[role_of(&table.state, __builtin_ctz(result.winners))],
                  result.reason);
    return buffer_text(&table.text);
}
