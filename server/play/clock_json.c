#include "server/play/clock_json.h"

#include "server/play/clocks.h"

bool clock_read(const cJSON *object, struct clock *clock, struct error *error)
{
    static const char *const fields[] = {
        "perTurnSeconds", "bankSeconds", "incrementSeconds", "maxSeconds", "onTimeout",
        "stopsAtNight",   NULL};
    int policy = TIMEOUT_PASS;
    if (!object)
        return true;
    if (!json_check_object(object, "\"clock\"", fields, error) ||
        !json_read_int(object, "perTurnSeconds", 1, CLOCK_SECONDS_MAX, &clock->turn, error) ||
        !json_read_int(object, "bankSeconds", 1, CLOCK_SECONDS_MAX, &clock->bank, error) ||
        !json_read_int(object, "incrementSeconds", 0, CLOCK_SECONDS_MAX, &clock->increment,
                       error) ||
        !json_read_int(object, "maxSeconds", clock->bank, CLOCK_SECONDS_MAX, &clock->max, error) ||
        !json_read_bool(object, "stopsAtNight", &clock->stops_at_night, error) ||
        !json_read_choice(object, "onTimeout", timeout_policies, &policy, error))
        return error_within(error, "clock");
    if (!clock->turn == !clock->bank || (clock->turn && (clock->increment || clock->max)))
        return error_set(
            error, ERROR_INVALID_FIELD,
            "A clock has either \"perTurnSeconds\", or \"bankSeconds\" with an optional "
            "\"incrementSeconds\" and \"maxSeconds\".");
    if (clock->stops_at_night && clock_allowance(clock) < SLOW_ALLOWANCE_MIN)
        return error_invalid(
            error, "clock.stopsAtNight",
            "Only a clock of an hour or more, for a turn or as a bank, can stop at night.");
    clock->on_timeout = (enum timeout_policy)policy;
    return true;
}

void clock_write(const struct clock *clock, struct json_writer *json)
{
    if (!clock_is_set(clock)) {
        json_field_null(json, "clock");
        return;
    }
    json_field_object(json, "clock");
    if (clock->turn) {
        json_field_int(json, "perTurnSeconds", clock->turn);
    } else {
        json_field_int(json, "bankSeconds", clock->bank);
        json_field_int(json, "incrementSeconds", clock->increment);
        if (clock->max)
            json_field_int(json, "maxSeconds", clock->max);
    }
    json_field_string(json, "onTimeout", timeout_policies[clock->on_timeout]);
    if (clock->stops_at_night)
        json_field_bool(json, "stopsAtNight", true);
    json_object_end(json);
}
