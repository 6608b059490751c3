// What stands on a place of a board. Lists own copies of their strings; a zeroed list is empty.
#pragma once

#include <stdbool.h>

struct parameter {
    char *key;
    char *value;
};

struct parameters {
    struct parameter *items;
    int count;
};

struct element {
    char *type;
    bool hidden; // sent only to the map's owner and to admins
    struct parameters parameters;
};

struct elements {
    struct element *items;
    int count;
};

// NULL if it is not set.
const char *parameters_get(const struct parameters *parameters, const char *key);
void parameters_set(struct parameters *parameters, const char *key, const char *value);
void parameters_clear(struct parameters *parameters);

// The new element, which is valid until the list next changes.
struct element *elements_add(struct elements *elements, const char *type);
// The first of that type, or NULL.
struct element *elements_find(const struct elements *elements, const char *type);
void elements_clear(struct elements *elements);
