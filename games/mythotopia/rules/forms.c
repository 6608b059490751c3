// The actions and events.
#include <cJSON.h>

#include "games/mythotopia/rules/move.h"

_Static_assert(sizeof(struct action) <= sizeof(union action_space), "An action must fit.");

const char *const myth_structure_keys[] = {"city", "castle", "road", NULL};

static bool read_key(int (*find)(const struct myth_setup *, const char *), const char *noun,
                     const void *setup, const cJSON *item, const char *field, int *value,
                     struct error *error)
{
    if (!cJSON_IsString(item))
        return error_set(error, ERROR_INVALID_FIELD, "\"%s\" takes keys, which are strings.",
                         field);
    *value = find(setup, item->valuestring);
    return *value != NONE ||
           error_set(error, ERROR_INVALID_FIELD, "\"%s\": this game has no %s \"%.60s\".", field,
                     noun, item->valuestring);
}

static int find_province(const struct myth_setup *setup, const char *key)
{
    return myth_find_province(&setup->world, key);
}

static int find_sea(const struct myth_setup *setup, const char *key)
{
    return myth_find_sea(&setup->world, key);
}

static bool read_card(const void *setup, const cJSON *item, const char *field, int *card,
                      struct error *error)
{
    return read_key(myth_find_card, "card", setup, item, field, card, error);
}

static bool read_province(const void *setup, const cJSON *item, const char *field, int *province,
                          struct error *error)
{
    return read_key(find_province, "province", setup, item, field, province, error);
}

static bool read_sea(const void *setup, const cJSON *item, const char *field, int *sea,
                     struct error *error)
{
    return read_key(find_sea, "sea", setup, item, field, sea, error);
}

static bool is_card(const struct myth_setup *setup, int value)
{
    return value >= 0 && value < SET_CAPACITY && set_has(setup->cards, value);
}

static bool write_card(const void *any_setup, int card, struct json_writer *json)
{
    const struct myth_setup *setup = any_setup;
    if (!is_card(setup, card))
        return false;
    label_write(&setup->faces[card].label, json);
    return true;
}

static bool write_province(const void *setup, int province, struct json_writer *json)
{
    return province <= LAST_PROVINCE_CARD && write_card(setup, province, json);
}

static bool write_sea(const void *any_setup, int sea, struct json_writer *json)
{
    const struct myth_setup *setup = any_setup;
    if (sea < 0 || sea >= setup->world.sea_count)
        return false;
    label_write(&setup->world.seas[sea].label, json);
    return true;
}

static bool write_sorted(const void *any_setup, const uint64_t *bits, struct json_writer *json)
{
    const struct myth_setup *setup = any_setup;
    struct set cards = {{bits[0], bits[1], bits[2]}};
    myth_add_cards(setup, set_common(cards, setup->cards), json);
    return set_within(cards, setup->cards);
}

static bool write_use(const void *setup, int packed, struct json_writer *json)
{
    struct use use = unpack_use(packed);
    if (!is_card(setup, use.card) || use.role > ROLE_TEXT ||
        (use.helper != NO_HELPER && !is_card(setup, use.helper)))
        return false;
    json_object_begin(json);
    json_field_string(json, "card", key_of(setup, use.card));
    if (use.role < SYMBOL_COUNT) {
        json_field_string(json, "use", myth_symbol_keys[use.role]);
        json_field_int(json, "amount", use.amount);
    } else {
        json_field_string(json, "use", use.role == ROLE_PROVINCE ? "province" : "text");
    }
    if (use.helper != NO_HELPER)
        json_field_string(json, "with", key_of(setup, use.helper));
    json_object_end(json);
    return true;
}

static int last_seat(const void *setup)
{
    return ((const struct myth_setup *)setup)->seat_count - 1;
}

static bool check_purchase(void *any_action, struct error *error)
{
    const struct action *action = any_action;
    return action->armies + action->ships > 0 ||
           error_set(error, ERROR_INVALID_FIELD, "\"armies\" or \"ships\" must be 1 or more.");
}

// clang-format off
#define KEYS_OF(item) {TERM_SET, 1, CARD_LIST_MAX, .each = &(item), .plural = "keys", \
    .write_set = write_sorted, .schema = "Keys", \
    .about = "Keys of cards or provinces, in any order. A province's card has the province's key."}

static const struct term
    card = {TERM_OWN, .read = read_card, .write = write_card, .about = "A card's key."},
    province = {TERM_OWN, .read = read_province, .write = write_province,
                .about = "A province's key."},
    sea = {TERM_OWN, .read = read_sea, .write = write_sea, .about = "A sea's key."},
    seat = {TERM_NUMBER, .max = PLAYERS_MAX - 1, .highest = last_seat},
    structure = {TERM_WORD, .words = myth_structure_keys},
    pieces = {TERM_NUMBER, 0, PIECES_MAX},
    some_pieces = {TERM_NUMBER, 1, PIECES_MAX},
    chosen_cards = KEYS_OF(card),
    chosen_provinces = KEYS_OF(province);

#define PROVINCE {"province", &province, AT(province)}
#define SEA {"sea", &sea, AT(sea)}
#define QUANTITY(about) {"quantity", &some_pieces, IS_OPTIONAL, about, AT(quantity)}
#define SECRET_CARDS {"cards", &chosen_cards, IS_SECRET | IS_COUNTED, AT(chosen)}
#define TAKE {"take", &card, IS_SECRET, AT(take)}
#define CARDS_USED {"cardsUsed", &chosen_cards, AT(cards_used), .about = \
    "The cards that pay, from the hand or reserve. The server works out what each is for."}

static const struct form structures[] = {
    {"city", "Builds a city.", HAS(PROVINCE, CARDS_USED), .when = STRUCTURE_CITY},
    {"castle", "Builds a castle.", HAS(PROVINCE, CARDS_USED), .when = STRUCTURE_CASTLE},
    {"road", "Builds a road between two provinces of yours.",
        HAS(PROVINCE, {"to", &province, AT(to), .about = "The other end."}, CARDS_USED),
        .when = STRUCTURE_ROAD},
    {0},
};

static const struct form playable_cards[] = {
    {"diplomat", "Ends a war that you would win, as either action.", HAS(PROVINCE),
        .when = CARD_DIPLOMAT},
    {"counsellor", "Discards from the hand, and draws as many.", HAS(SECRET_CARDS),
        .when = CARD_COUNSELLOR},
    {"marauders", "Sends a rival's army home.",
        HAS(PROVINCE, {"rival", &seat, AT(rival), .about = "The seat that loses an army."}),
        .when = CARD_MARAUDERS},
    {"mercenary", "Adds a mercenary to a war you are in.",
        HAS(PROVINCE, {"cardsUsed", &chosen_cards, AT(cards_used),
                          .about = "The gold, without the mercenary card."}),
        .when = CARD_MERCENARY},
    {"militia", "Moves an army from the pool to the stock.", .when = CARD_MILITIA},
    {"mystic", "Takes a card from the discards into the hand.", HAS(TAKE), .when = CARD_MYSTIC},
    {"philosopher", "Takes a card from the deck into the hand.", HAS(TAKE),
        .when = CARD_PHILOSOPHER},
    {"providence", "Draws cards.", .when = CARD_PROVIDENCE},
    {0},
};

// No field follows from it, but the card is still the first thing to be judged.
static const struct form no_cases[] = {{0}};

static const struct form actions[] = {
    [ACTION_INVADE] = {"invade", "Starts or joins a war.", HAS(
        {"province", &province, AT(province), .about = "The target."}, CARDS_USED,
        {"from", &province, IS_OPTIONAL,
         "The province to invade from, where the cards allow several.", AT(from)},
        QUANTITY("How many armies go; without it, as many as possible."))},
    [ACTION_PLACE_ARMIES] = {"placeArmies",
        "Moves armies from the stock to a province of yours, or a war you are in.",
        HAS(PROVINCE, CARDS_USED, QUANTITY("Without it, as many as possible."))},
    [ACTION_REMOVE_ARMIES] = {"removeArmies", "Takes armies back to the stock.",
        HAS(PROVINCE, QUANTITY("Without it, all."))},
    [ACTION_PLACE_SHIPS] = {"placeShips",
        "Moves ships from the stock to a sea that touches a province of yours.",
        HAS(SEA, CARDS_USED, QUANTITY("Without it, as many as possible."))},
    [ACTION_REMOVE_SHIPS] = {"removeShips", "Takes ships back to the stock.",
        HAS(SEA, QUANTITY("Without it, all."))},
    [ACTION_END_WAR] = {"endWar", "As the first action, ends a war that you would win.",
        HAS(PROVINCE)},
    [ACTION_BUY] = {"buy", "Moves at least one piece from the pool to the stock.",
        HAS({"armies", &pieces, IS_0_BY_DEFAULT, AT(armies)},
               {"ships", &pieces, IS_0_BY_DEFAULT, AT(ships)}, CARDS_USED), check_purchase},
    [ACTION_DRAFT] = {"draft", "Takes an improvement from the display.", HAS(
        {"card", &card, AT(card), .about = "The improvement's key.", .cases = no_cases},
        CARDS_USED)},
    [ACTION_RESERVE] = {"reserve", "Moves cards from the hand to the reserve.",
        HAS({"cards", &chosen_cards, AT(chosen)})},
    [ACTION_DISCARD] = {"discard", "Discards from the hand or reserve.", HAS(SECRET_CARDS)},
    [ACTION_REMOVE_CARDS] = {"removeCards", "Takes one or two cards in the hand out of the game.",
        HAS(SECRET_CARDS)},
    [ACTION_BUILD] = {"build",
        .fields = HAS({"structure", &structure, AT(structure), .cases = structures})},
    [ACTION_PLAY_CARD] = {"playCard",
        .fields = HAS({"card", &card, AT(card), .cases = playable_cards})},
    [ACTION_PATRONAGE] = {"patronage", "Pays gold for a counter.", HAS(CARDS_USED)},
    [ACTION_PASS] = {"pass", "Spends an action."},
    [ACTION_END_TURN] = {"endTurn", "Ends the turn early."},
    [ACTION_END_GAME] = {"endGame", "Claims the win."},
    [ACTION_RETURN_PROVINCES] = {"returnProvinces",
        "In the draft, chooses the provinces to return.",
        HAS({"provinces", &chosen_provinces, IS_SECRET | IS_COUNTED, AT(chosen)})},
    {0},
};

static const struct term
    from_0 = {TERM_NUMBER},
    from_1 = {TERM_NUMBER, .min = 1},
    cards = {TERM_SET, .min = 1, .each = &card, .write_set = write_sorted},
    provinces = {TERM_SET, .min = 1, .each = &province, .write_set = write_sorted},
    use = {TERM_OWN, .write = write_use, .schema = "Use"},
    uses = {TERM_LIST, .min = 1, .each = &use},
    scores = {TERM_LIST, .min = 1, .each = &from_0, .about = "Every seat's score."},
    pile = {TERM_WORD, PILE_DECK, .words = WORDS("hand", "deck", "discards")},
    victory = {TERM_WORD, .words = myth_victory_keys},
    phase = {TERM_WORD, PHASE_PLAY, PHASE_LAST_ROUND, .words = myth_phase_keys},
    end_reason = {TERM_WORD, .words = myth_end_reason_keys};

#define IN_PROVINCE {"province", &province}
#define DEFENDER {"defender", &seat, IS_NULLABLE, "Null if the province was neutral."}
#define MOVED_IN_SECRET HAS({"cards", &cards, IS_SECRET | IS_COUNTED})

static const struct form events[] = {
    [EVENT_PAID] = {"paid", "Cards were played. It comes before what they paid for.",
        HAS({"cards", &uses})},
    [EVENT_INVADED] = {"invaded", "The seat started or joined a war.", HAS(
        IN_PROVINCE, {"from", &province}, {"route", ONE_OF("open", "hills", "sea", "portal")},
        {"quantity", &from_1}, DEFENDER)},
    [EVENT_ARMIES_PLACED] = {"armiesPlaced", "The seat's armies came from its stock.",
        HAS(IN_PROVINCE, {"quantity", &from_1})},
    [EVENT_ARMIES_REMOVED] = {"armiesRemoved", "The seat's armies left the map.",
        HAS(IN_PROVINCE, {"quantity", &from_1})},
    [EVENT_SHIPS_PLACED] = {"shipsPlaced", "The seat's ships came from its stock.",
        HAS({"sea", &sea}, {"quantity", &from_1})},
    [EVENT_SHIPS_REMOVED] = {"shipsRemoved", "The seat's ships went back to its stock.",
        HAS({"sea", &sea}, {"quantity", &from_1})},
    [EVENT_WAR_ENDED] = {"warEnded",
        "The seat won a war. It is null if a neutral province held out at the end of the game.",
        HAS(IN_PROVINCE, DEFENDER,
               {"conquered", &any_flag, .about = "Whether the province changed hands."}),
        .actor = BY_A_SEAT_OR_NULL},
    [EVENT_WAR_LAPSED] = {"warLapsed", "The seat, the last attacker, has left.",
        HAS(IN_PROVINCE)},
    [EVENT_BOUGHT] = {"bought", "Pieces moved from pool to stock.",
        HAS({"armies", &pieces}, {"ships", &pieces})},
    [EVENT_DRAFTED] = {"drafted", "An improvement left the display.", HAS({"card", &card})},
    [EVENT_RESERVED] = {"reserved", "Cards went to the reserve.", HAS({"cards", &cards})},
    [EVENT_DISCARDED] = {"discarded", "Cards went to the discards.", MOVED_IN_SECRET},
    [EVENT_CARDS_REMOVED] = {"cardsRemoved", "Cards left the game.", MOVED_IN_SECRET},
    [EVENT_DREW] = {"drew", "Cards went from the deck to the hand.", MOVED_IN_SECRET},
    [EVENT_SHUFFLED] = {"shuffled", "The discards became the deck."},
    [EVENT_BUILT] = {"built", "The seat built.", HAS(
        {"structure", &structure}, IN_PROVINCE,
        {"to", &province, IS_OPTIONAL, "A road's other end."})},
    [EVENT_CARD_PLAYED] = {"cardPlayed",
        "An improvement's text was played. What it led to follows.",
        HAS({"card", &card}, {"province", &province, IS_OPTIONAL},
               {"rival", &seat, IS_OPTIONAL, "The seat that the marauders hit."})},
    [EVENT_CARD_TAKEN] = {"cardTaken", "A card was taken into the hand.",
        HAS({"pile", &pile}, {"card", &card, IS_SECRET})},
    [EVENT_CARD_EXPIRED] = {"cardExpired", "The reserve army left the reserve.",
        HAS({"card", &card})},
    [EVENT_SCORED] = {"scored", "The seat took a counter.",
        HAS({"card", &victory}, {"points", &from_1})},
    [EVENT_PASSED] = {"passed", "The seat spent an action on nothing."},
    [EVENT_TURN_ENDED] = {"turnEnded", "The seat's turn ended.",
        HAS({"round", &from_1}, {"scores", &scores})},
    [EVENT_TURN_STARTED] = {"turnStarted", "The seat's turn started.", HAS({"round", &from_1})},
    [EVENT_PROVINCES_CHOSEN] = {"provincesChosen", "The seat has chosen what to return.",
        HAS({"provinces", &provinces, IS_SECRET | IS_COUNTED})},
    [EVENT_PROVINCES_RETURNED] = {"provincesReturned",
        "What the seat returned, once all have chosen.", HAS({"provinces", &provinces})},
    [EVENT_PHASE_CHANGED] = {"phaseChanged", "The game entered a phase.",
        HAS({"phase", &phase}), .actor = BY_NULL},
    [EVENT_SEAT_OUT] = {"seatOut", "The seat left the game.",
        HAS({"resigned", &any_flag, .about = "False if it was knocked out."},
               {"provinces", &from_0, .about = "How many turned neutral."})},
    [EVENT_END_CLAIMED] = {"endClaimed", "The seat ended the game."},
    [EVENT_FINAL_SCORES] = {"finalScores", "The game is over.",
        HAS({"reason", &end_reason}, {"round", &from_1}, {"scores", &scores}), .actor = BY_NULL},
    {0},
};
// clang-format on

static const struct action blank = BLANK_ACTION(NONE);
const struct forms myth_forms = {actions, events, sizeof(struct action), &blank, &seat};
