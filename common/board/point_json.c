#include "common/board/point_json.h"

enum {
    MILLION = 1000000
};

// Several times quicker than printf, and the same in every locale.
void buffer_append_coordinate(struct buffer *out, double coordinate)
{
    long long millionths = llround(fabs(coordinate) * MILLION);
    if (coordinate < 0 && millionths > 0)
        buffer_append_char(out, '-');
    buffer_append_int(out, millionths / MILLION);
    long long rest = millionths % MILLION;
    if (rest > 0)
        buffer_append_char(out, '.');
    for (long long unit = MILLION / 10; rest > 0; rest %= unit, unit /= 10)
        buffer_append_char(out, (char)('0' + rest / unit));
}

void point_write(struct point point, struct json_writer *json)
{
    json_array_begin(json);
    buffer_append_coordinate(json->out, point.x);
    buffer_append_char(json->out, ',');
    buffer_append_coordinate(json->out, point.y);
    json_array_end(json);
}

void polygon_write(struct polygon polygon, struct json_writer *json)
{
    json_array_begin(json);
    for (int i = 0; i < polygon.count; i++)
        point_write(polygon.corners[i], json);
    json_array_end(json);
}

static bool is_coordinate(const cJSON *value)
{
    return cJSON_IsNumber(value) && fabs(value->valuedouble) <= COORDINATE_MAX;
}

bool point_read(const cJSON *value, const char *field, struct point *point, struct error *error)
{
    if (!cJSON_IsArray(value) || cJSON_GetArraySize(value) != 2 || !is_coordinate(value->child) ||
        !is_coordinate(value->child->next))
        return error_set(error, ERROR_INVALID_FIELD,
                         "A point in \"%s\" must be [x, y], with numbers from -%.0f to %.0f.",
                         field, COORDINATE_MAX, COORDINATE_MAX);
    *point = (struct point){value->child->valuedouble, value->child->next->valuedouble};
    return true;
}

bool polygon_read(const cJSON *value, const char *field, int corners_max, struct polygon *polygon,
                  struct error *error)
{
    int count = cJSON_IsArray(value) ? cJSON_GetArraySize(value) : 0;
    if (count < 3 || count > corners_max)
        return error_set(error, ERROR_INVALID_FIELD, "\"%s\" must be a list of 3 to %d points.",
                         field, corners_max);
    const cJSON *corner = value->child;
    for (int i = 0; i < count; i++, corner = corner->next) {
        if (!point_read(corner, field, &polygon->corners[i], error))
            return false;
    }
    bool closed = count > 3 && point_same(polygon->corners[0], polygon->corners[count - 1]);
    polygon->count = count - closed;
    return true;
}

bool polygon_read_simple(const cJSON *object, int corners_max, struct polygon *polygon,
                         struct error *error)
{
    if (!polygon_read(json_get(object, "polygon"), "polygon", corners_max, polygon, error))
        return false;
    if (!polygon_is_simple(*polygon))
        return error_set(error, ERROR_INVALID_FIELD, "Its polygon crosses or touches itself.");
    polygon_make_clockwise(*polygon);
    return true;
}
