// Another way that all which some seats do not know could lie.
#include "common/script/flow.h"

struct unknown {
    uint64_t group; // those that could be each other
    int number;     // an item's, or a face's
};

static int compare(const void *any_left, const void *any_right)
{
    const struct unknown *left = any_left;
    const struct unknown *right = any_right;
    if (left->group != right->group)
        return left->group < right->group ? -1 : 1;
    return left->number - right->number;
}

// The faces are sorted first, so that the result owes nothing to how they lay.
static void deal_again(const struct script *script, struct contents *it, seat_set knowers)
{
    struct unknown *places = memory_zeroed(2 * (size_t)it->item_count * sizeof *places);
    struct unknown *faces = places + it->item_count;
    size_t count = 0;
    for (int i = 0; i < it->item_count; i++) {
        struct item *item = &it->items[i];
        enum look look = script->faces[item->face].look;
        if (item->known & knowers)
            continue;
        if (look != LOOK_DIE) {
            places[count] = (struct unknown){2 * (uint64_t)item->batch + look, i};
            faces[count] = (struct unknown){places[count].group, item->face};
            count++;
        } else if (item->value) {
            item->value = (int16_t)(1 + rng_below(&it->standing.rng, item->batch));
        }
    }
    qsort(places, count, sizeof *places, compare);
    qsort(faces, count, sizeof *faces, compare);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && faces[end].group == faces[first].group)
            end++;
        rng_shuffle(&it->standing.rng, faces + first, end - first, sizeof *faces);
    }
    for (size_t i = 0; i < count; i++)
        it->items[places[i].number].face = (uint16_t)faces[i].number;
    free(places);
}

struct position *position_redeal(struct session *session, const struct position *position,
                                 seat_set knowers, const struct seed *seed)
{
    struct position *dealt = position_make(&position->it);
    dealt->it.standing.rng = (struct rng){.key = *seed};
    deal_again(session->setup->script, &dealt->it, knowers);

    struct contents it = dealt->it;
    struct script_action others[SEATS_MAX];
    struct quick_rng rng = quick_from_seed(seed);
    bool has_answers = false;
    for (int seat = 0; seat < SEATS_MAX && position_ask(dealt); seat++) {
        const struct offers *offers = it.answers[seat].data && !seat_in(knowers, seat)
                                          ? offers_of(session, dealt, seat)
                                          : NULL;
        if (!offers)
            continue;
        struct answer answer;
        answer_pick(session->setup->script, offers, &rng, &answer);
        action_from_answer(session, &answer, &others[seat]);
        it.answers[seat] = action_fields(&others[seat]);
        has_answers = true;
    }
    if (!has_answers && !session->has_failed)
        return dealt;
    struct position *answered = session->has_failed ? NULL : position_make(&it);
    position_release(dealt);
    return answered;
}
