// A chunk is typed as a list of regular shapes, each built on its parent, or given by its corners.
#include "common/board/chunk.h"
#include "common/board/point_json.h"

#define SHAPE_FORM "[id, parent id or null, colour, number of sides, angle in degrees]"
#define ANGLE_MAX 3600.0

enum {
    VECTOR_SHAPES = 2, // the last of a list, which are no cells
    SHAPE_FIELDS = 5
};

struct regular_shape {
    struct chunk_shape shape;
    const char *parent;
    double angle;
    struct point center;
};

static bool name_shape(struct chunk_shape *shape, const char *id, const char *colour,
                       struct error *error)
{
    if (!id || !*id || strlen(id) >= SHAPE_ID_SIZE)
        return error_set(error, ERROR_INVALID_FIELD, "Its id must be a string of 1 to %d bytes.",
                         SHAPE_ID_SIZE - 1);
    memcpy(shape->id, id, strlen(id) + 1);
    if (!colour || strlen(colour) >= SHAPE_ID_SIZE)
        return error_set(error, ERROR_INVALID_FIELD,
                         "Its colour must be a string of at most %d bytes.", SHAPE_ID_SIZE - 1);
    memcpy(shape->colour, colour, strlen(colour) + 1);
    return true;
}

static bool blame_shape(const struct chunk_shape *shape, int index, const struct error *error,
                        struct problems *problems)
{
    if (*shape->id)
        return problems_error(problems, shape_site(shape), "%s", error->detail);
    return problems_error(problems, NO_SITE, "In shape %d: %s", index + 1, error->detail);
}

static bool parse_regular(struct regular_shape *regular, const cJSON *entry, struct error *error)
{
    if (!cJSON_IsArray(entry) || cJSON_GetArraySize(entry) != SHAPE_FIELDS)
        return error_set(error, ERROR_INVALID_FIELD, "A shape is " SHAPE_FORM ".");
    const cJSON *id = entry->child;
    const cJSON *parent = id->next;
    const cJSON *colour = parent->next;
    double sides = cJSON_GetNumberValue(colour->next);
    regular->angle = cJSON_GetNumberValue(colour->next->next);
    regular->parent = cJSON_GetStringValue(parent);
    if (!name_shape(&regular->shape, cJSON_GetStringValue(id),
                    cJSON_IsNull(colour) ? "" : cJSON_GetStringValue(colour), error))
        return false;
    if (!(sides >= 3 && sides <= SHAPE_SIDES_MAX && sides == floor(sides)))
        return error_set(error, ERROR_INVALID_FIELD, "It must have 3 to %d sides.",
                         SHAPE_SIDES_MAX);
    regular->shape.side_count = (int)sides;
    return fabs(regular->angle) <= ANGLE_MAX ||
           error_set(error, ERROR_INVALID_FIELD, "Its angle must be a number from -%g to %g.",
                     ANGLE_MAX, ANGLE_MAX);
}

static double apothem(const struct regular_shape *regular)
{
    return 1 / (2 * tan(M_PI / regular->shape.side_count));
}

static void draw_corners(struct regular_shape *regular, double edge_facing)
{
    int sides = regular->shape.side_count;
    double circumradius = 1 / (2 * sin(M_PI / sides));
    for (int i = 0; i < sides; i++)
        regular->shape.corners[i] = point_add(
            regular->center, point_toward(edge_facing + (i - 0.5) * 360 / sides, circumradius));
}

static bool place_regular(struct regular_shape *shapes, int index, struct error *error)
{
    struct regular_shape *regular = &shapes[index];
    if (index == 0) {
        draw_corners(regular, regular->angle);
        return !regular->parent ||
               error_set(error, ERROR_INVALID_FIELD, "The first shape's parent must be null.");
    }
    for (int i = 0; regular->parent && i < index; i++) {
        if (strcmp(shapes[i].shape.id, regular->parent) != 0)
            continue;
        double reach = apothem(&shapes[i]) + apothem(regular);
        regular->center = point_add(shapes[i].center, point_toward(regular->angle, reach));
        draw_corners(regular, regular->angle + 180);
        return true;
    }
    return error_set(error, ERROR_INVALID_FIELD,
                     "Its parent must be the id of an earlier shape, not \"%.40s\".",
                     regular->parent ? regular->parent : "null");
}

static bool parse_list(struct tiling *tiling, const cJSON *list, struct problems *problems)
{
    struct regular_shape shapes[CHUNK_SHAPES_MAX + VECTOR_SHAPES] = {0};
    int count = cJSON_GetArraySize(list);
    if (count <= VECTOR_SHAPES || count > CHUNK_SHAPES_MAX + VECTOR_SHAPES)
        return problems_error(problems, NO_SITE,
                              "A chunk has 3 to %d shapes: its cells, then the first again in the "
                              "next chunk across, and in the next down.",
                              CHUNK_SHAPES_MAX + VECTOR_SHAPES);
    struct error error;
    bool sound = true;
    const cJSON *entry = list->child;
    for (int i = 0; i < count; i++, entry = entry->next) {
        if (!parse_regular(&shapes[i], entry, &error) ||
            (sound && !place_regular(shapes, i, &error)))
            sound = blame_shape(&shapes[i].shape, i, &error, problems);
    }
    tiling->shape_count = count - VECTOR_SHAPES;
    for (int i = 0; sound && i < count; i++) {
        if (i < tiling->shape_count)
            tiling->shapes[i] = shapes[i].shape;
        else if (shapes[i].shape.side_count != shapes[0].shape.side_count)
            sound = problems_error(problems, shape_site(&shapes[i].shape),
                                   "It stands for the first shape, so it must have %d sides.",
                                   shapes[0].shape.side_count);
    }
    tiling->across = shapes[count - 2].center;
    tiling->down = shapes[count - 1].center;
    return sound;
}

static bool parse_cornered(struct chunk_shape *shape, const cJSON *entry, struct error *error)
{
    static const char *const fields[] = {"id", "color", "polygon", "neighbors", NULL};
    struct polygon polygon = {shape->corners, 0};
    const char *id = NULL;
    const char *colour = "";
    bool sound = json_check_object(entry, "A shape", fields, error) &&
                 json_require_string(entry, "id", &id, error) &&
                 json_read_string(entry, "color", &colour, error) &&
                 name_shape(shape, id, colour, error) &&
                 polygon_read_simple(entry, SHAPE_SIDES_MAX, &polygon, error);
    shape->side_count = polygon.count;
    return sound;
}

static bool parse_object(struct tiling *tiling, const cJSON *chunk, struct problems *problems)
{
    static const char *const fields[] = {"across", "down", "shapes", NULL};
    const cJSON *shapes = NULL;
    struct error error;
    if (!json_check_object(chunk, "A chunk that is no list", fields, &error) ||
        !point_read(json_get(chunk, "across"), "across", &tiling->across, &error) ||
        !point_read(json_get(chunk, "down"), "down", &tiling->down, &error) ||
        !json_require_array(chunk, "shapes", &shapes, &error))
        return problems_error(problems, NO_SITE, "%s", error.detail);
    tiling->shape_count = cJSON_GetArraySize(shapes);
    if (tiling->shape_count < 1 || tiling->shape_count > CHUNK_SHAPES_MAX)
        return problems_error(problems, NO_SITE, "\"shapes\" must list 1 to %d shapes.",
                              CHUNK_SHAPES_MAX);
    bool sound = true;
    const cJSON *entry = shapes->child;
    for (int i = 0; i < tiling->shape_count; i++, entry = entry->next) {
        if (!parse_cornered(&tiling->shapes[i], entry, &error))
            sound = blame_shape(&tiling->shapes[i], i, &error, problems);
    }
    return sound;
}

bool chunk_parse(struct tiling *tiling, const cJSON *chunk, struct problems *problems)
{
    if (!(cJSON_IsArray(chunk) ? parse_list : parse_object)(tiling, chunk, problems))
        return false;
    for (int i = 0; i < tiling->shape_count; i++) {
        for (int earlier = 0; earlier < i; earlier++) {
            if (strcmp(tiling->shapes[i].id, tiling->shapes[earlier].id) == 0)
                return problems_error(problems, shape_site(&tiling->shapes[i]),
                                      "Two shapes have this id.");
        }
    }
    return true;
}
