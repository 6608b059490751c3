#include "server/api/accounts/local_time.h"

#include <stdio.h>

static void write_minute(struct json_writer *json, const char *key, int minute)
{
    char text[24];
    snprintf(text, sizeof text, "%02d:%02d", minute / 60, minute % 60);
    json_field_string(json, key, text);
}

void local_time_write_fields(const struct user *user, struct json_writer *json)
{
    json_field_string(json, "timeZone", text_or_null(user->time_zone));
    if (user->quiet_hours.from == user->quiet_hours.to) {
        json_field_null(json, "quietHours");
        return;
    }
    json_field_object(json, "quietHours");
    write_minute(json, "from", user->quiet_hours.from);
    write_minute(json, "to", user->quiet_hours.to);
    json_object_end(json);
}

static bool read_minute(const cJSON *hours, const char *key, int *minute)
{
    const char *text = cJSON_GetStringValue(json_get(hours, key));
    if (!text || strlen(text) != 5 || text[2] != ':' || strspn(text, "0123456789") != 2 ||
        strspn(text + 3, "0123456789") != 2)
        return false;
    long minutes = strtol(text + 3, NULL, 10);
    *minute = (int)(60 * strtol(text, NULL, 10) + minutes);
    return minutes < 60 && *minute < DAY / MINUTE;
}

static bool read_quiet_hours(struct call *call, struct user_change *change)
{
    const cJSON *given = cJSON_GetObjectItemCaseSensitive(call->body, "quietHours");
    if (!given)
        return true;
    struct hours *hours = CALL_NEW(call, struct hours);
    change->quiet_hours = hours;
    if (cJSON_IsNull(given))
        return true;
    if (!cJSON_IsObject(given) || cJSON_GetArraySize(given) != 2 ||
        !read_minute(given, "from", &hours->from) || !read_minute(given, "to", &hours->to))
        return error_invalid(&call->error, "quietHours",
                             "\"quietHours\" must be null, or two times of day such as "
                             "{\"from\": \"22:00\", \"to\": \"08:00\"}.");
    return hours->from != hours->to ||
           error_invalid(&call->error, "quietHours",
                         "Quiet hours must end at another time than they begin.");
}

bool call_read_local_time(struct call *call, struct user_change *change)
{
    const cJSON *zone = cJSON_GetObjectItemCaseSensitive(call->body, "timeZone");
    if (cJSON_IsString(zone) && zone_is_known(zone->valuestring))
        change->time_zone = zone->valuestring;
    else if (cJSON_IsNull(zone))
        change->time_zone = "";
    else if (zone)
        return error_invalid(&call->error, "timeZone",
                             "\"timeZone\" must be null, or a zone that this server knows, such "
                             "as \"Europe/Berlin\".");
    return read_quiet_hours(call, change);
}
