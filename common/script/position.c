#include "common/script/position.h"

#include <ctype.h>

#include "common/game_kit.h"

const char *const look_keys[] = {"card", "piece", "die", NULL};
const char *const seen_by_keys[] = {"all", "owner", "nobody", NULL};
const char *const pile_kind_keys[] = {"cards", "dice", "secret", NULL};

static size_t aligned(size_t size)
{
    return (size + 7) & ~(size_t)7;
}

static void *place_part(char **at, const void *part, size_t size)
{
    void *copy = *at;
    if (size > 0)
        memcpy(copy, part, size);
    *at += aligned(size);
    return copy;
}

struct position *position_make(const struct contents *from)
{
    size_t piles = (size_t)from->pile_count * sizeof(struct pile);
    size_t counters = (size_t)from->counter_count * sizeof(struct counter);
    size_t items = (size_t)from->item_count * sizeof(struct item);
    size_t asks = (size_t)from->ask_count * sizeof(struct ask);
    size_t size = sizeof(struct position) + aligned(piles) + aligned(counters) + aligned(items) +
                  aligned(asks) + aligned(from->plain.size);
    for (int seat = 0; seat < SEATS_MAX; seat++)
        size += aligned(from->answers[seat].size);

    struct position *position = memory_resize(NULL, size);
    *position = (struct position){.it = *from, .references = 1, .size = size};
    struct contents *it = &position->it;
    char *at = (char *)(position + 1);
    it->piles = place_part(&at, from->piles, piles);
    it->counters = place_part(&at, from->counters, counters);
    it->items = place_part(&at, from->items, items);
    it->asks = place_part(&at, from->asks, asks);
    it->plain.data = place_part(&at, from->plain.data, from->plain.size);
    for (struct bytes *answer = it->answers; answer < it->answers + SEATS_MAX; answer++) {
        if (answer->data)
            answer->data = place_part(&at, answer->data, answer->size);
    }
    return position;
}

struct position *position_hold(const struct position *position)
{
    struct position *held = (struct position *)position;
    if (held)
        held->references++;
    return held;
}

void position_release(const struct position *position)
{
    struct position *held = (struct position *)position;
    if (!held || --held->references > 0)
        return;
    for (int seat = 0; seat < SEATS_MAX; seat++)
        free(held->offers[seat]);
    free(held);
}

seat_set standing_leaders(const struct standing *standing, bool lowest_wins)
{
    int ranks[SEATS_MAX];
    for (int seat = 0; seat < SEATS_MAX; seat++)
        ranks[seat] = lowest_wins ? ~standing->scores[seat] : standing->scores[seat];
    return seats_in_the_lead(standing->playing, ranks);
}

const struct ask *position_ask(const struct position *position)
{
    const struct contents *it = &position->it;
    return it->ask_count > 0 && !it->standing.reason[0] ? &it->asks[it->ask_count - 1] : NULL;
}

seat_set position_to_move(const struct position *position)
{
    const struct ask *ask = position_ask(position);
    seat_set seats = ask ? ask->seats & position->it.standing.playing : 0;
    for (int seat = 0; seats >> seat; seat++) {
        if (position->it.answers[seat].data)
            seats &= ~seat_bit(seat);
    }
    return seats;
}

bool is_plain_name(const char *name, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        if (!isalnum((unsigned char)name[i]) && name[i] != '_')
            return false;
    }
    return size > 0 && size < NAME_SIZE;
}

struct board_place holder_place(const struct board *board, int holder)
{
    int index = holder - FIRST_PLACE;
    if (index < board->cell_count)
        return (struct board_place){PLACE_CELL, index};
    index -= board->cell_count;
    if (index < board->border_count)
        return (struct board_place){PLACE_BORDER, index};
    return (struct board_place){PLACE_NODE, index - board->border_count};
}

int place_holder(const struct board *board, enum place_kind kind, int index)
{
    return FIRST_PLACE + index + (kind > PLACE_CELL ? board->cell_count : 0) +
           (kind > PLACE_BORDER ? board->border_count : 0);
}
