#include "common/game_kit.h"

#include <limits.h>
#include <stdio.h>

#include "common/base/bits.h"
#include "common/base/json_fields.h"
#include "common/base/json_reader.h"

bool data_file_find(const struct asset_set *data, const char *path, struct bytes *text,
                    struct error *error)
{
    const struct asset *file = assets_find(data, path);
    if (!file)
        return error_set(error, ERROR_INTERNAL, "The data file %s is missing.", path);
    *text = file->content;
    return true;
}

cJSON *data_file_parse(const struct asset_set *data, const char *path, struct error *error)
{
    struct bytes text;
    return data_file_find(data, path, &text, error) ? json_parse(text.data, text.size, error)
                                                    : NULL;
}

bool data_file_copy(const struct asset_set *data, const char *path, const char *key,
                    struct json_writer *json, struct error *error)
{
    cJSON *file = data_file_parse(data, path, error);
    if (!file)
        return false;
    json_key(json, key);
    json_tree(json, file);
    cJSON_Delete(file);
    return true;
}

bool read_fixed_text(const cJSON *object, const char *key, char *text, size_t size,
                     struct error *error)
{
    const char *value = "";
    if (!json_require_string(object, key, &value, error))
        return false;
    size_t length = strlen(value);
    if (length >= size)
        return error_set(error, ERROR_INVALID_FIELD, "\"%s\" has at most %zu bytes.", key,
                         size - 1);
    memcpy(text, value, length + 1);
    return true;
}

bool read_action_kind(const cJSON *action, const char *const *kinds, int *kind, struct error *error)
{
    if (!cJSON_IsObject(action))
        return error_set(error, ERROR_INVALID_FIELD, "An action must be a JSON object.");
    return json_require_choice(action, "action", kinds, kind, error);
}

void write_preview_events(event_writer *write, const void *setup, struct buffer *events, int viewer,
                          struct json_writer *json)
{
    struct decoder in = {.rest = buffer_bytes(events)};
    json_field_array(json, "events");
    for (struct event event; events_next(&in, &event);)
        write(setup, &event, viewer, json);
    json_array_end(json);
    buffer_free(events);
}

struct result result_for(const char *reason)
{
    struct result result = {0};
    snprintf(result.reason, sizeof result.reason, "%s", reason);
    return result;
}

seat_set seats_in_the_lead(seat_set contenders, const int standings[SEATS_MAX])
{
    seat_set leaders = 0;
    int best = INT_MIN;
    BITS_EACH (seat, contenders) {
        if (standings[seat] < best)
            continue;
        leaders = (standings[seat] == best ? leaders : 0) | seat_bit(seat);
        best = standings[seat];
    }
    return leaders;
}

bool decode_state_format(struct decoder *in, unsigned format, struct error *error)
{
    return decode_uint(in, UINT64_MAX) == format ||
           error_set(error, ERROR_DAMAGED, "The stored state is not in a known format.");
}

bool decode_state_end(const struct decoder *in, struct error *error)
{
    return decode_finished(in) ||
           error_set(error, ERROR_DAMAGED, "The stored state is cut short or out of range.");
}
