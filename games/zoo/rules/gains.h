// What a cell, a track or a card can give.
#pragma once

#include <stdint.h>

#include "common/base/json_fields.h"
#include "common/base/json_writer.h"

// These numbers are stored in events, so new ones go at the end.
enum gain_type {
    GAIN_NONE,
    GAIN_MONEY,
    GAIN_APPEAL,
    GAIN_REPUTATION,
    GAIN_CONSERVATION,
    GAIN_CARDS,
    GAIN_X_TOKENS,
    // The rest need a choice, and their amount is 1.
    GAIN_KIOSK,
    GAIN_PAVILION,
    GAIN_SIZE_3,
    GAIN_SPONSOR,
    GAIN_UNIVERSITY,
    GAIN_UPGRADE,
    GAIN_MOVE_CARD,
    GAIN_REWARD,
    GAIN_TYPE_COUNT
};

enum {
    GAIN_AMOUNT_MAX = 20
};

struct gain {
    uint8_t type;
    uint8_t amount;
};

extern const char *const zoo_gain_keys[];

static inline bool gain_needs_choice(struct gain gain)
{
    return gain.type >= GAIN_KIOSK;
}

// The fields "gain" and "amount" of an object. `allowed` has a bit for each type that may be there.
bool zoo_read_gain(const cJSON *object, unsigned allowed, struct gain *gain, struct error *error);
void zoo_write_gain(struct gain gain, struct json_writer *json);
