#include "common/map_spec.h"

const struct element_spec *map_spec_element(const struct map_spec *spec, const char *type)
{
    for (const struct element_spec *element = spec->elements; element->type; element++) {
        if (strcmp(element->type, type) == 0)
            return element;
    }
    return NULL;
}

static void write_choices(const struct parameter_choice *choices, struct json_writer *json)
{
    json_field_array(json, "choices");
    for (const struct parameter_choice *choice = choices; choice->value; choice++) {
        json_object_begin(json);
        json_field_string(json, "value", choice->value);
        json_field_string(json, "title", choice->title);
        json_field_string(json, "color", choice->colour);
        json_object_end(json);
    }
    json_array_end(json);
}

static void write_parameter(const struct parameter_spec *spec, struct json_writer *json)
{
    static const char *const types[] = {[PARAMETER_TEXT] = "text",
                                        [PARAMETER_INTEGER] = "integer",
                                        [PARAMETER_CHOICE] = "choice",
                                        [PARAMETER_FLAG] = "flag"};
    json_object_begin(json);
    json_field_string(json, "key", spec->key);
    json_field_string(json, "title", spec->title);
    json_field_string(json, "type", types[spec->type]);
    json_field_string(json, "initial", spec->initial);
    json_field_bool(json, "required", spec->required);
    if (spec->type == PARAMETER_CHOICE)
        write_choices(spec->choices, json);
    if (spec->type == PARAMETER_INTEGER) {
        json_field_int(json, "min", spec->min);
        json_field_int(json, "max", spec->max);
    }
    json_object_end(json);
}

static void write_element(const struct element_spec *spec, struct json_writer *json)
{
    json_object_begin(json);
    json_field_string(json, "type", spec->type);
    json_field_string(json, "title", spec->title);
    json_field_string(json, "description", spec->description);
    json_field_array(json, "places");
    if (spec->places & ON_CELLS)
        json_string(json, "cell");
    if (spec->places & ON_BORDERS)
        json_string(json, "border");
    if (spec->places & ON_NODES)
        json_string(json, "node");
    json_array_end(json);
    json_field_string(json, "layer", spec->layer);
    json_field_bool(json, "hidden", spec->hidden);
    json_field_array(json, "parameters");
    for (const struct parameter_spec *each = spec->parameters; each && each->key; each++)
        write_parameter(each, json);
    json_array_end(json);
    json_field_string(json, "regionKey", spec->region_key);
    if (spec->caption_key)
        json_field_string(json, "captionKey", spec->caption_key);
    json_field_string(json, "color", spec->colour);
    json_field_string(json, "picture", spec->picture);
    json_field_bool(json, "fills", spec->fills);
    json_object_end(json);
}

void map_spec_write(const struct map_spec *spec, struct json_writer *json)
{
    json_object_begin(json);
    json_field_string(json, "kind", spec->kind == MAP_BOARD ? "board" : "provinces");
    if (spec->tilings) {
        json_field_array(json, "tilings");
        for (const char *const *name = spec->tilings; *name; name++)
            json_string(json, *name);
        json_array_end(json);
    } else {
        json_field_null(json, "tilings");
    }
    json_field_int(json, "maxCells", spec->cells_max);
    json_field_object(json, "blank");
    json_field_string(json, "tiling", spec->blank_tiling);
    json_field_int(json, "size", spec->blank_size);
    json_object_end(json);
    if (spec->notation) {
        json_field_object(json, "notation");
        json_field_string(json, "blank", spec->notation->blank);
        json_field_string(json, "hint", spec->notation->hint);
        json_object_end(json);
    }
    json_field_array(json, "elements");
    for (const struct element_spec *element = spec->elements; element->type; element++)
        write_element(element, json);
    json_array_end(json);
    json_object_end(json);
}
