// The actions and events, and the keys of the things that they name.
#include "games/zoo/rules/view.h"

const char *const zoo_action_card_keys[] = {"build",    "animals",     "cards",
                                            "sponsors", "association", NULL};
const char *const zoo_university_keys[] = {"library", "science", "fieldwork", NULL};
const char *const zoo_reward_keys[] = {"money5",  "money10", "size3",      "reputation",
                                       "xTokens", "cards",   "university", NULL};
const char *const zoo_task_keys[] = {"campaign", "university", "project", NULL};

static bool read_cell(const void *any_setup, const cJSON *item, const char *key, int *cell,
                      struct error *error)
{
    const struct zoo_setup *setup = any_setup;
    return zoo_read_cell(&setup->map, item, key, cell, error);
}

static bool write_cell(const void *any_setup, int cell, struct json_writer *json)
{
    const struct zoo_setup *setup = any_setup;
    if (cell < 0 || cell >= setup->map.cell_count)
        return false;
    zoo_write_cell(&setup->map, cell, json);
    return true;
}

static bool read_card(const void *any_setup, const cJSON *item, const char *key, int *card,
                      struct error *error)
{
    const struct zoo_setup *setup = any_setup;
    if (!json_check_string(item, key, error))
        return false;
    *card = zoo_find_card(&setup->catalogue, item->valuestring);
    return *card != NOWHERE ||
           error_set(error, ERROR_INVALID_FIELD,
                     "\"%s\" cannot be \"%.60s\": there is no such animal or sponsor.", key,
                     item->valuestring);
}

static bool write_card(const void *any_setup, int card, struct json_writer *json)
{
    const struct zoo_setup *setup = any_setup;
    if (card < 0 || card >= setup->catalogue.count)
        return false;
    json_string(json, card_at(setup, card)->key);
    return true;
}

// clang-format off
static const struct term
    cell = {TERM_OWN, .read = read_cell, .write = write_cell, .schema = "Cell"},
    card = {TERM_OWN, .read = read_card, .write = write_card, .schema = "Card"},
    cells = {TERM_SET, .each = &cell},
    tokens = {TERM_NUMBER, .max = X_TOKENS_MAX},
    place = {TERM_NUMBER, .about = "The place on the track."},
    action_card = {TERM_WORD, .words = zoo_action_card_keys, .schema = "ActionCard"},
    building = {TERM_WORD, .words = zoo_building_keys, .schema = "BuildingType"},
    class = {TERM_WORD, .words = zoo_class_keys, .schema = "Class"},
    university = {TERM_WORD, .words = zoo_university_keys, .schema = "University"},
    reward = {TERM_WORD, .words = zoo_reward_keys, .schema = "Reward"},
    gain = {TERM_WORD, .min = GAIN_MONEY, .words = zoo_gain_keys, .schema = "GainType",
            .about = "From `freeKiosk` on, each needs a decision."};

#define SUBJECT(key, term) {key, &(term), AT(subject)}

static const struct form actions[] = {
    [ACTION_CHOOSE] = {"choose", .fields = HAS(
        SUBJECT("card", action_card), {"xTokens", &tokens, IS_0_BY_DEFAULT, AT(x_tokens)})},
    [ACTION_TAKE_TOKEN] = {"takeToken", .fields = HAS(SUBJECT("card", action_card))},
    [ACTION_PLACE] = {"place",
        .fields = HAS(SUBJECT("building", building), {"cells", &cells, AT(cells)})},
    [ACTION_PLAY_ANIMAL] = {"playAnimal",
        "`cell` is any cell of the animal's home; the list gives the first.",
        HAS(SUBJECT("card", card), {"cell", &cell, AT(cell)})},
    [ACTION_DISCARD] = {"discard", .fields = HAS(SUBJECT("card", card))},
    [ACTION_PLAY_SPONSOR] = {"playSponsor", .fields = HAS(SUBJECT("card", card))},
    [ACTION_TAKE_MONEY] = {"takeMoney"},
    [ACTION_CAMPAIGN] = {"campaign"},
    [ACTION_UNIVERSITY] = {"university", .fields = HAS(SUBJECT("university", university))},
    [ACTION_PROJECT] = {"project", .fields = HAS(SUBJECT("class", class))},
    [ACTION_UPGRADE] = {"upgrade", .fields = HAS(SUBJECT("card", action_card))},
    [ACTION_REWARD] = {"reward", .fields = HAS(SUBJECT("reward", reward))},
    [ACTION_MOVE_CARD] = {"moveCard", .fields = HAS(SUBJECT("card", action_card))},
    [ACTION_DONE] = {"done"},
    {0},
};

static const struct term cause = {TERM_FORM, .schema = "Cause", .forms = (const struct form[]){
    [CAUSE_ACTION] = {"action", .fields = HAS({"card", &action_card})},
    [CAUSE_CELL] = {"cell", .fields = HAS({"cell", &cell})},
    [CAUSE_BUILDING] = {"building", .fields = HAS({"building", &building})},
    [CAUSE_REPUTATION] = {"reputation", .fields = HAS({"at", &place})},
    [CAUSE_CONSERVATION] = {"conservation", .fields = HAS({"at", &place})},
    [CAUSE_UNIVERSITY] = {"university", .fields = HAS({"university", &university})},
    [CAUSE_CARD] = {"card", .fields = HAS({"card", &card})},
    [CAUSE_REWARD] = {"reward", .fields = HAS({"reward", &reward})},
    [CAUSE_FULL_MAP] = {"fullMap"},
    [CAUSE_BREAK] = {"break"},
    [CAUSE_REST] = {"takeToken"},
    {0},
}};

#define NUMBER(key) {key, &any_number}

static const struct form events[] = {
    [EVENT_CHOSE] = {"chose", .fields = HAS(
        {"card", &action_card}, NUMBER("side"), NUMBER("strength"), NUMBER("xTokens"))},
    [EVENT_PLACED] = {"placed",
        .fields = HAS({"building", &building}, NUMBER("cost"), {"cells", &cells})},
    [EVENT_GAINED] = {"gained",
        "`amount` is less what a limit cut off, so it may be 0. Reputation past 15 is counted in "
        "it, and follows as `appeal`.",
        HAS({"gain", &gain}, NUMBER("amount"), {"cause", &cause})},
    // Everyone hears how many cards were gained, but only their holder hears which.
    [EVENT_DREW] = {"drew", .fields = HAS({"cards", LIST_OF(&card)}), .is_secret = true},
    [EVENT_ANIMAL_PLAYED] = {"animalPlayed",
        .fields = HAS({"card", &card}, NUMBER("cost"), {"cell", &cell})},
    [EVENT_SPONSOR_PLAYED] = {"sponsorPlayed", .fields = HAS({"card", &card}, NUMBER("cost"))},
    [EVENT_DISCARDED] = {"discarded", .fields = HAS({"card", &card})},
    [EVENT_JOINED_UNIVERSITY] = {"joinedUniversity", .fields = HAS({"university", &university})},
    [EVENT_PROJECT_DONE] = {"projectDone", .fields = HAS({"class", &class}, NUMBER("size"))},
    [EVENT_UPGRADED] = {"upgraded", .fields = HAS({"card", &action_card})},
    [EVENT_CARD_MOVED] = {"cardMoved", "To slot 1, unused.", HAS({"card", &action_card})},
    [EVENT_DECLINED] = {"declined", .fields = HAS({"gain", &gain})},
    [EVENT_SKIPPED] = {"skipped", .fields = HAS({"gain", &gain})},
    [EVENT_IDLED] = {"idled", "The action ended with nothing done.", HAS({"card", &action_card})},
    [EVENT_BREAK_MOVED] = {"breakMoved", .fields = HAS(NUMBER("steps"), NUMBER("to"))},
    [EVENT_BREAK_BEGAN] = {"breakBegan", .fields = HAS(NUMBER("round")), .actor = BY_NULL},
    [EVENT_INCOME] = {"income",
        .fields = HAS(NUMBER("appeal"), NUMBER("kiosks"), NUMBER("sponsors"))},
    [EVENT_RESHUFFLED] = {"reshuffled", .fields = HAS(NUMBER("count")), .actor = BY_NULL},
    [EVENT_TARGET_REACHED] = {"targetReached", .fields = HAS(NUMBER("score"))},
    [EVENT_TURN_ENDED] = {"turnEnded", .fields = HAS(NUMBER("round"), NUMBER("score"))},
    [EVENT_ROUND_BEGAN] = {"roundBegan", .fields = HAS(NUMBER("round")), .actor = BY_NULL},
    {0},
};
// clang-format on

const struct forms zoo_forms = {actions, events, sizeof(struct action)};

void zoo_write_cause(const struct zoo_setup *setup, struct cause of, struct json_writer *json)
{
    forms_write_field(&(struct form_field){"cause", &cause}, setup, (int[]){of.type, of.value}, 2,
                      json);
}
