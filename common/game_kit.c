#include "common/game_kit.h"

#include <limits.h>
#include <stdio.h>

#include "common/base/bits.h"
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

void write_preview_events(const struct forms *forms, const void *setup, struct buffer *events,
                          int viewer, struct json_writer *json)
{
    struct decoder in = {.rest = buffer_bytes(events)};
    json_field_array(json, "events");
    for (struct event event; events_next(&in, &event);)
        forms_write_event(forms, setup, event, sees_secrets_of(viewer, event.seat), json);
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
