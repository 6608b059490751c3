#include "games/mythotopia/rules/amounts.h"

#include "common/base/json_fields.h"
#include "common/base/memory.h"

static const struct amount_spec {
    const char *key;
    size_t offset;
    int least;
    int most;
    enum scaling scaling;
} specs[] = {
#define X(field, key, least, most, scaling) \
    {key, offsetof(struct amounts, field), least, most, SCALE_##scaling},
    AMOUNT_LIST(X)
#undef X
};

static int amount_of(const struct amounts *amounts, const struct amount_spec *spec)
{
    return *(const int *)(const void *)((const char *)amounts + spec->offset);
}

static int scale(const struct amount_spec *spec, int value, int size, int standard_size)
{
    if (spec->scaling == SCALE_NOT)
        return value;
    int rounding = spec->scaling == SCALE_UP ? standard_size - 1 : 0;
    int scaled = (value * size + rounding) / standard_size;
    if (scaled < spec->least)
        return spec->least;
    return scaled < spec->most ? scaled : spec->most;
}

bool myth_amounts_load(struct amounts *amounts, const cJSON *file, int seat_count,
                       int province_count, struct error *error)
{
    int standard_size = 1;
    if (!json_require_int(file, "standardMapSize", 1, PROVINCES_MAX, &standard_size, error))
        return false;
    const char seats_key[] = {(char)('0' + seat_count), '\0'};
    const cJSON *for_seats = json_get(json_get(file, "bySeats"), seats_key);

    for (const struct amount_spec *spec = specs; spec < specs + COUNT_OF(specs); spec++) {
        const cJSON *source = json_get(for_seats, spec->key) ? for_seats : file;
        int *amount = (int *)(void *)((char *)amounts + spec->offset);
        if (!json_require_int(source, spec->key, spec->least, spec->most, amount, error))
            return false;
        *amount = scale(spec, *amount, province_count, standard_size);
    }
    return true;
}

void myth_amounts_write(const struct amounts *amounts, struct json_writer *json)
{
    json_object_begin(json);
    for (size_t i = 0; i < COUNT_OF(specs); i++)
        json_field_int(json, specs[i].key, amount_of(amounts, &specs[i]));
    json_object_end(json);
}

static const struct amount_spec *placeholder_at(const char *text)
{
    for (size_t i = 0; *text == '{' && i < COUNT_OF(specs); i++) {
        size_t length = strlen(specs[i].key);
        if (strncmp(text + 1, specs[i].key, length) == 0 && text[length + 1] == '}')
            return &specs[i];
    }
    return NULL;
}

void myth_amounts_write_text(const struct amounts *amounts, const char *text,
                             struct json_writer *json)
{
    struct buffer filled = {0};
    while (*text) {
        const struct amount_spec *spec = placeholder_at(text);
        if (spec) {
            buffer_append_int(&filled, amount_of(amounts, spec));
            text += strlen(spec->key) + strlen("{}");
        } else {
            buffer_append_char(&filled, *text++);
        }
    }
    json_string(json, buffer_text(&filled));
    buffer_free(&filled);
}
