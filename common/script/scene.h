// Changing what lies on the table, and keeping track of who sees and knows each item.
//
// Nothing here takes a script's word for what is secret. An action is marked as having revealed
// something when its seat comes to see an item, when the script reads one that the seat cannot see,
// and when chance is used.
#pragma once

#include "common/script/machine.h"

enum {
    // Items that are made one by one in secret share a batch with the others of their owner.
    FIRST_FRESH_BATCH = SEATS_MAX + 1
};

// From the run's position, if it has one.
void scene_open(struct machine *machine);

// Where a holder's items begin in `order`.
int scene_first(const struct scene *scene, int holder);

// `index` counts from the bottom, and from 0.
static inline int scene_item(const struct scene *scene, int holder, int index)
{
    return scene->order[scene_first(scene, holder) + index];
}

static inline bool is_known_to_all(const struct machine *machine, const struct item *item)
{
    seat_set all = seat_bit(machine->run->setup->seat_count) - 1;
    return (item->known & all) == all;
}

// Each function that changes the game begins with this.
void scene_will_change(struct machine *machine);
void scene_reveal(struct machine *machine);
// Before the script is told an item's face or value.
void scene_read(struct machine *machine, int item);

sight sight_of(enum seen_by seen_by, int owner);
// Who sees an item once it has come to that holder, unless the script says otherwise.
sight scene_usual_sight(const struct machine *machine, const struct item *item, int holder);

// Takes its face, batch, holder, owner and `seen` from `model`. Gives its number.
int scene_add(struct machine *machine, struct item model);
// `is_chosen` unless it is just the top one: those who cannot see then lose track of its pile.
void scene_move(struct machine *machine, int item, int to, sight seen, bool is_chosen);
void scene_show(struct machine *machine, int item, sight seen);
// After its face or its value has been set.
void scene_renew(struct machine *machine, int item);
void scene_shuffle(struct machine *machine, int holder);
void scene_roll(struct machine *machine, int item);
