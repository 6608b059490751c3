#include "games/zoo/rules/gains.h"

const char *const zoo_gain_keys[] = {
    "none",    "money",     "appeal",       "reputation", "conservation", "cards",
    "xTokens", "freeKiosk", "freePavilion", "freeSize3",  "sponsor",      "university",
    "upgrade", "moveCard",  "reward",       NULL,
};

bool zoo_read_gain(const cJSON *object, unsigned allowed, struct gain *gain, struct error *error)
{
    int type = 0;
    int amount = 1;
    if (!json_require_choice(object, "gain", zoo_gain_keys, &type, error))
        return false;
    if (!(allowed & 1U << type))
        return error_set(error, ERROR_INVALID_FIELD, "\"gain\" cannot be \"%s\" here.",
                         zoo_gain_keys[type]);
    gain->type = (uint8_t)type;
    int most = gain_needs_choice(*gain) ? 1 : GAIN_AMOUNT_MAX;
    if (!json_read_int(object, "amount", 1, most, &amount, error))
        return false;
    gain->amount = (uint8_t)amount;
    return true;
}

void zoo_write_gain(struct gain gain, struct json_writer *json)
{
    json_field_string(json, "gain", zoo_gain_keys[gain.type]);
    json_field_int(json, "amount", gain.amount);
}
