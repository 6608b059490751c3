// The parts of a request's target: its path, matched against a route's pattern, and its query.
#pragma once

#include "common/base/buffer.h"
#include "common/base/error.h"

enum {
    PATH_PARAMETERS_MAX = 3,
    QUERY_PARAMETERS_MAX = 10
};

// In a pattern, "{name}" stands for one segment, which is put in `parameters`. "{path}" stands
// for all the rest.
bool path_matches(const char *pattern, const char *path,
                  struct bytes parameters[PATH_PARAMETERS_MAX]);

struct query {
    int count;
    struct {
        const char *name;
        const char *value;
    } parameters[QUERY_PARAMETERS_MAX];
};

// Decodes `text` in place. `known` lists the names allowed, parted by spaces, and may be NULL.
// Scripts add `_` to get past caches, so that is always allowed.
bool query_parse(struct query *query, char *text, const char *known, struct error *error);

// NULL if it is absent or empty. The query_read_ functions then leave `*value` alone.
const char *query_get(const struct query *query, const char *name);
bool query_read_int(const struct query *query, const char *name, int min, int max, int *value,
                    struct error *error);
bool query_read_bool(const struct query *query, const char *name, bool *value, struct error *error);
// Gives the value's index in `choices`, which ends with NULL.
bool query_read_choice(const struct query *query, const char *name, const char *const *choices,
                       int *value, struct error *error);
