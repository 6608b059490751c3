#include "games/mythotopia/rules/setup.h"

#include "common/base/json_fields.h"

int myth_find_card(const struct myth_setup *setup, const char *key)
{
    int named = words_find(myth_card_keys, key);
    return named >= 0 ? FIRST_START_CARD + named : myth_find_province(&setup->world, key);
}

void myth_add_cards(const struct myth_setup *setup, struct set cards, struct json_writer *json)
{
    struct set ranks = EMPTY_SET;
    SET_EACH (card, cards)
        ranks = set_with(ranks, setup->rank_by_card[card]);
    SET_EACH (rank, ranks)
        label_write(&setup->faces[setup->card_by_rank[rank]].label, json);
}

void myth_write_cards(const struct myth_setup *setup, const char *field, struct set cards,
                      struct json_writer *json)
{
    json_field_array(json, field);
    myth_add_cards(setup, cards, json);
    json_array_end(json);
}
