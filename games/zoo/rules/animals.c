// Which animal may live where, and playing one.
#include "games/zoo/rules/rules.h"

static bool has_room(const struct building *building, const struct animal *animal,
                     struct error *error)
{
    const struct blueprint *blueprint = &zoo_blueprints[building->type];
    if (animal->spaces > 0 && building->type == animal->house) {
        int free = blueprint->spaces - building->used;
        return animal->spaces <= free ||
               error_refuse(error, "noRoom", "It needs more spaces than the %s has left.",
                            blueprint->name);
    }
    if (!is_plain_enclosure(building->type) || animal->size == 0)
        return error_refuse(error, "wrongHome", "It cannot live in the %s.", blueprint->name);
    if (building->used)
        return error_refuse(error, "noRoom", "That enclosure is occupied.");
    return animal->size <= blueprint->size ||
           error_refuse(error, "tooSmall", "It needs an enclosure of size %d.", animal->size);
}

bool zoo_suits(const struct zoo *zoo, const struct building *building, const struct animal *animal,
               struct error *error)
{
    if (!has_room(building, animal, error))
        return false;
    if (has_bit(zoo->perks, PERK_DIVERSITY))
        return true;
    if (building->rock < animal->rock)
        return error_refuse(error, "needsRock", "Its home must touch %d rock.", animal->rock);
    if (building->water < animal->water)
        return error_refuse(error, "needsWater", "Its home must touch %d water.", animal->water);
    return true;
}

// NOWHERE if there is none.
static int building_on(const struct zoo_setup *setup, const struct zoo *zoo, cell_set cell)
{
    for (int i = 0; i < zoo->building_count; i++) {
        if (building_cells(setup, &zoo->buildings[i]) & cell)
            return i;
    }
    return NOWHERE;
}

bool zoo_may_play_animal(const struct position *at, const struct action *action,
                         struct error *error)
{
    const struct card *card = card_at(at->setup, action->subject);
    if (card->is_sponsor)
        return error_refuse(error, "notAnAnimal", "%s is a sponsor, not an animal.", card->name);
    if (!zoo_check_in_hand(at, action->subject, error))
        return false;
    if (card->animal.cost > at->zoo->money)
        return error_refuse(error, "notEnoughMoney", "%s costs %d, and you have %d.", card->name,
                            card->animal.cost, at->zoo->money);
    int home = building_on(at->setup, at->zoo, cell_bit(action->cell));
    if (home == NOWHERE)
        return error_refuse(error, "wrongHome", "You have no building there.");
    return zoo_suits(at->zoo, &at->zoo->buildings[home], &card->animal, error);
}

void zoo_add_animal(const struct zoo_setup *setup, struct state *state, int seat, int card,
                    int home)
{
    struct zoo *zoo = &state->zoos[seat];
    struct building *building = &zoo->buildings[home];
    int spaces = is_plain_enclosure(building->type) ? 1 : card_at(setup, card)->animal.spaces;
    building->used = (uint8_t)(building->used + spaces);
    pile_add(&zoo->animals, card);
    zoo->class_counts[card_at(setup, card)->class]++;
    state->homes[card] = (uint8_t)home;
}

void zoo_play_animal(const struct move *move, const struct action *action)
{
    const struct card *card = card_at(move->setup, action->subject);
    struct cause cause = {CAUSE_CARD, (uint8_t)action->subject};
    struct zoo *zoo = move->zoo;
    zoo_spend_decision(move->state, 1);
    zoo->money -= card->animal.cost;
    zoo_take_from_hand(zoo, action->subject);
    zoo_add_animal(move->setup, move->state, move->seat, action->subject,
                   building_on(move->setup, zoo, cell_bit(action->cell)));
    TELL(move, EVENT_ANIMAL_PLAYED, action->subject, card->animal.cost, action->cell);
    zoo_gain(move, (struct gain){GAIN_APPEAL, (uint8_t)card->animal.appeal}, cause);
    for (int i = 0; i < CARD_GAINS_MAX; i++)
        zoo_gain(move, card->gains[i], cause);
    for (int i = 0; i < zoo->sponsors.count; i++) {
        const struct card *sponsor = card_at(move->setup, zoo->sponsors.cards[i]);
        if (sponsor->class == card->class)
            zoo_gain(move, sponsor->sponsor.each_animal,
                     (struct cause){CAUSE_CARD, zoo->sponsors.cards[i]});
    }
}
