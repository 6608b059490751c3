// Sealed bids, written as a script's rules would be: a state lives on the heap, an action points to
// memory that ends with the referee, and whatever has a default is left to it.
#include "common/base/bits.h"
#include "common/base/json_fields.h"
#include "common/base/memory.h"
#include "common/game_kit.h"

enum {
    SEATS = 3,
    CARDS = 13,
    FORMAT = 1
};

enum {
    EVENT_BID,
    EVENT_SHOWN,
    EVENT_WON,
    EVENT_OFFERED
};

struct bids_setup {
    int seats;
    int cards;
    int ranks[CARDS + 1]; // what actions point to
};

// Bit n of a set of cards is the card n.
struct position {
    struct rng rng;
    seat_set playing;
    unsigned prizes; // with the one on offer
    int prize;
    unsigned hands[SEATS]; // a card stays until its bid is shown
    int bids[SEATS];       // 0 for none yet
    int scores[SEATS];
};

#define POSITION(state) (*(struct position *const *)(state))
#define CARD(action) (**(const int *const *)(action))

static const struct term any_card = {TERM_NUMBER, 1, CARDS};

// clang-format off
static const struct forms forms = {
    .actions = (const struct form[]){{"bid", .fields = HAS({"card", &any_card, IS_SECRET})}, {0}},
    .events = (const struct form[]){
        [EVENT_BID] = {"bid", .fields = HAS({"card", &any_card, IS_SECRET})},
        [EVENT_SHOWN] = {"shown", .fields = HAS({"card", &any_card})},
        [EVENT_WON] = {"won", .fields = HAS({"card", &any_card})},
        [EVENT_OFFERED] = {"offered", .fields = HAS({"card", &any_card}), .actor = BY_NULL},
        {0},
    },
    .action_size = sizeof(const int *),
};
// clang-format on

static bool define_setup(const struct ruleset *ruleset, const cJSON *options,
                         const struct map_document *map, int seat_count, struct json_writer *json,
                         struct error *error)
{
    json_object_begin(json);
    json_field_int(json, "seats", seat_count);
    json_field_int(json, "cards", json_get(options, "cards")->valueint);
    json_object_end(json);
    return true;
}

static void *load_setup(const struct ruleset *ruleset, const cJSON *definition, struct error *error)
{
    struct bids_setup setup;
    for (int card = 0; card <= CARDS; card++)
        setup.ranks[card] = card;
    bool is_valid = json_require_int(definition, "seats", 2, SEATS, &setup.seats, error) &&
                    json_require_int(definition, "cards", 2, CARDS, &setup.cards, error);
    return is_valid ? memory_copy(&setup, sizeof setup) : NULL;
}

static void *begin(const void *setup)
{
    return memory_copy(setup, sizeof(struct bids_setup));
}

static bool end(void *begun, struct error *error)
{
    free(begun);
    return true;
}

static struct position *keep(void *state, const struct position *position)
{
    return *(struct position **)state = position ? memory_copy(position, sizeof *position) : NULL;
}

static void empty_state(void *state)
{
    free(POSITION(state));
}

static void copy_state(void *target, const void *source)
{
    empty_state(target);
    keep(target, POSITION(source));
}

static size_t weigh_state(const void *state)
{
    return sizeof(struct position);
}

static int draw(struct rng *rng, unsigned cards)
{
    for (uint32_t skipped = rng_below(rng, (uint32_t)__builtin_popcount(cards)); skipped; skipped--)
        cards &= cards - 1;
    return __builtin_ctz(cards);
}

static unsigned whole_suit(const struct bids_setup *setup)
{
    return (2U << setup->cards) - 2;
}

static void start(const void *any_setup, const struct seed *seed, void *state)
{
    const struct bids_setup *setup = any_setup;
    struct position *at = keep(state, &(struct position){.rng.key = *seed});
    at->playing = seat_bit(setup->seats) - 1;
    at->prizes = whole_suit(setup);
    at->prize = draw(&at->rng, at->prizes);
    BITS_EACH (seat, at->playing)
        at->hands[seat] = whole_suit(setup);
}

static bool is_over(const struct position *at)
{
    return !at->prizes || __builtin_popcount(at->playing) < 2;
}

static seat_set still_to_bid(const struct position *at)
{
    seat_set seats = 0;
    BITS_EACH (seat, at->playing)
        seats |= at->bids[seat] ? 0 : seat_bit(seat);
    return seats;
}

static seat_set seats_to_move(const void *setup, const void *state)
{
    return is_over(POSITION(state)) ? 0 : still_to_bid(POSITION(state));
}

static seat_set seats_playing(const void *setup, const void *state)
{
    return POSITION(state)->playing;
}

static void open_bids_if_all_in(struct position *at, struct effects *effects)
{
    if (is_over(at) || still_to_bid(at))
        return;
    int bids[SEATS_MAX] = {0};
    BITS_EACH (seat, at->playing) {
        bids[seat] = at->bids[seat];
        EFFECTS_ADD(effects, EVENT_SHOWN, seat, bids[seat]);
        at->hands[seat] &= ~(1U << bids[seat]);
        at->bids[seat] = 0;
    }
    seat_set highest = seats_in_the_lead(at->playing, bids);
    if (__builtin_popcount(highest) == 1) {
        at->scores[__builtin_ctz(highest)] += at->prize;
        EFFECTS_ADD(effects, EVENT_WON, __builtin_ctz(highest), at->prize);
    }
    at->prizes &= ~(1U << at->prize);
    at->prize = at->prizes ? draw(&at->rng, at->prizes) : 0;
    if (at->prize)
        EFFECTS_ADD(effects, EVENT_OFFERED, -1, at->prize);
    effects->revealed = true;
}

static bool apply(const void *setup, void *state, int seat, const void *action,
                  struct effects *effects, struct error *error)
{
    struct position *at = POSITION(state);
    if (!seat_in(seats_to_move(setup, state), seat))
        return error_set(error, ERROR_NOT_YOUR_TURN, "It is not your turn.");
    if (!(at->hands[seat] >> CARD(action) & 1))
        return error_refuse(error, "notHeld", "You do not hold the %d.", CARD(action));
    at->bids[seat] = CARD(action);
    EFFECTS_ADD(effects, EVENT_BID, seat, CARD(action));
    effects->sealed = effects->ended_turn = true;
    open_bids_if_all_in(at, effects);
    return true;
}

static void resign(const void *setup, void *state, int seat, struct effects *effects)
{
    POSITION(state)->playing &= ~seat_bit(seat);
    POSITION(state)->bids[seat] = 0;
    open_bids_if_all_in(POSITION(state), effects);
}

static void result(const void *setup, const void *state, struct result *result)
{
    const struct position *at = POSITION(state);
    *result = result_for(at->prizes ? "lastSeatLeft" : "score");
    memcpy(result->scores, at->scores, sizeof at->scores);
    result->winners = seats_in_the_lead(at->playing, result->scores);
}

static void walk_legal(const void *any_setup, const void *state, int seat, int kind,
                       action_visitor *visit, void *context)
{
    const struct bids_setup *setup = any_setup;
    if (!seat_in(seats_to_move(setup, state), seat))
        return;
    BITS_EACH (card, POSITION(state)->hands[seat]) {
        if (!visit(context, &(const int *){&setup->ranks[card]}))
            return;
    }
}

static void redeal(const void *setup, void *state, seat_set knowers, const struct seed *seed)
{
    struct position *at = POSITION(state);
    at->rng = (struct rng){.key = *seed};
    BITS_EACH (seat, at->playing & ~knowers & ~still_to_bid(at))
        at->bids[seat] = draw(&at->rng, at->hands[seat]);
}

static bool parse_action(const void *any_setup, const cJSON *json, void *action,
                         struct error *error)
{
    const struct bids_setup *setup = any_setup;
    int card = 0;
    bool is_valid =
        json_check_object(json, "An action", (const char *[]){"action", "card", NULL}, error) &&
        json_require_choice(json, "action", WORDS("bid"), &(int){0}, error) &&
        json_require_int(json, "card", 1, setup->cards, &card, error);
    *(const int **)action = &setup->ranks[card];
    return is_valid;
}

static void write_action(const void *setup, const void *action, int seat, int viewer,
                         struct json_writer *json)
{
    json_object_begin(json);
    json_field_string(json, "action", "bid");
    if (sees_secrets_of(viewer, seat))
        json_field_int(json, "card", CARD(action));
    json_object_end(json);
}

static void write_setup(const void *setup, int viewer, struct json_writer *json)
{
    json_object_begin(json);
    json_field_int(json, "cards", ((const struct bids_setup *)setup)->cards);
    json_object_end(json);
}

// What others have spent is left to the memory of those who saw the events.
static void write_state(const void *setup, const void *state, int viewer, struct json_writer *json)
{
    const struct position *at = POSITION(state);
    json_object_begin(json);
    json_field_int(json, "prize", at->prize);
    json_field_array(json, "seats");
    for (int seat = 0; seat < ((const struct bids_setup *)setup)->seats; seat++) {
        json_object_begin(json);
        json_field_int(json, "score", at->scores[seat]);
        if (sees_secrets_of(viewer, seat))
            json_field_int(json, "bid", at->bids[seat]);
        json_object_end(json);
    }
    json_array_end(json);
    json_object_end(json);
}

static void code_state(const void *any_setup, void *state, struct codec *codec)
{
    const struct bids_setup *setup = any_setup;
    struct position *at = is_decoding(codec) ? keep(state, &(struct position){0}) : POSITION(state);
    code_format(codec, FORMAT);
    code_rng(codec, &at->rng);
    CODE_UINT(codec, at->playing, seat_bit(setup->seats) - 1);
    CODE_UINT(codec, at->prizes, whole_suit(setup));
    CODE_INT(codec, at->prize, 0, setup->cards);
    codec->in.failed |= at->prizes && (at->prizes & 1 || !(at->prizes >> at->prize & 1));
    for (int seat = 0; seat < SEATS; seat++) {
        CODE_UINT(codec, at->hands[seat], whole_suit(setup));
        CODE_INT(codec, at->bids[seat], 0, setup->cards);
        CODE_INT(codec, at->scores[seat], 0, INT16_MAX);
        unsigned hand = at->hands[seat];
        bool has_enough = __builtin_popcount(hand) == __builtin_popcount(at->prizes);
        codec->in.failed |= hand & 1 || (at->bids[seat] && !(hand >> at->bids[seat] & 1)) ||
                            (seat_in(at->playing, seat) && !has_enough);
    }
}

extern const struct asset_set bids_rules_page;

static const struct option_spec options[] = {
    {"cards", "Cards", "How many each player holds.", OPTION_INTEGER, .min = 2, .max = CARDS,
     .fallback = CARDS},
    {0},
};

static const struct ruleset bids_ruleset = {
    .id = "bids",
    .version = 1,
    .name = "Bids",
    .summary = "Bid for prizes, all at once.",
    .timeout_summary = "The server bids the highest card.",
    .rules_page = &bids_rules_page,
    .min_seats = 2,
    .max_seats = SEATS,
    .options = options,
    .forms = &forms,
    .define_setup = define_setup,
    .load_setup = load_setup,
    .free_setup = free,
    .begin = begin,
    .end = end,
    .state_size = sizeof(struct position *),
    .copy_state = copy_state,
    .empty_state = empty_state,
    .weigh_state = weigh_state,
    .start = start,
    .by_hand = {parse_action, write_action},
    .apply = apply,
    .walk_legal = walk_legal,
    .seats_to_move = seats_to_move,
    .seats_playing = seats_playing,
    .result = result,
    .resign = resign,
    .write_setup = write_setup,
    .write_state = write_state,
    .redeal = redeal,
    .code_state = code_state,
};
SHELVE(bids_ruleset)
