#include "common/board/elements.h"

#include <string.h>

#include "common/board/arrays.h"

static struct parameter *find_parameter(const struct parameters *parameters, const char *key)
{
    for (int i = 0; i < parameters->count; i++) {
        if (strcmp(parameters->items[i].key, key) == 0)
            return &parameters->items[i];
    }
    return NULL;
}

const char *parameters_get(const struct parameters *parameters, const char *key)
{
    const struct parameter *found = find_parameter(parameters, key);
    return found ? found->value : NULL;
}

void parameters_set(struct parameters *parameters, const char *key, const char *value)
{
    struct parameter *found = find_parameter(parameters, key);
    char *copy = memory_copy_text(value);
    if (found) {
        free(found->value);
        found->value = copy;
        return;
    }
    ARRAY_PUSH(parameters->items, parameters->count,
               (struct parameter){memory_copy_text(key), copy});
}

void parameters_clear(struct parameters *parameters)
{
    for (int i = 0; i < parameters->count; i++) {
        free(parameters->items[i].key);
        free(parameters->items[i].value);
    }
    free(parameters->items);
    *parameters = (struct parameters){0};
}

struct element *elements_add(struct elements *elements, const char *type)
{
    ARRAY_PUSH(elements->items, elements->count, (struct element){.type = memory_copy_text(type)});
    return &elements->items[elements->count - 1];
}

struct element *elements_find(const struct elements *elements, const char *type)
{
    for (int i = 0; i < elements->count; i++) {
        if (strcmp(elements->items[i].type, type) == 0)
            return &elements->items[i];
    }
    return NULL;
}

static void free_element(struct element *element)
{
    free(element->type);
    parameters_clear(&element->parameters);
}

void elements_clear(struct elements *elements)
{
    for (int i = 0; i < elements->count; i++)
        free_element(&elements->items[i]);
    free(elements->items);
    *elements = (struct elements){0};
}
