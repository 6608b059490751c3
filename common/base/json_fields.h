// Typed look-ups in a parsed object, with errors that name the field. Keys are case-sensitive.
//
// A json_read_ function leaves `*value` alone if the field is absent or null, so set the default
// first. A json_require_ function refuses that. Strings and subtrees belong to the tree.
#pragma once

#include <cJSON.h>

#include "common/base/error.h"

// The field, or NULL if it is absent or null.
const cJSON *json_get(const cJSON *object, const char *key);

// Refuses anything but an object whose keys are all in `known`, which ends with NULL.
// `what` starts a sentence: "An action".
bool json_check_object(const cJSON *object, const char *what, const char *const *known,
                       struct error *error);

bool json_read_string(const cJSON *object, const char *key, const char **value,
                      struct error *error);
bool json_read_bool(const cJSON *object, const char *key, bool *value, struct error *error);
bool json_read_int(const cJSON *object, const char *key, int min, int max, int *value,
                   struct error *error);
bool json_read_array(const cJSON *object, const char *key, const cJSON **value,
                     struct error *error);
// Gives the string's index in `choices`, which ends with NULL.
bool json_read_choice(const cJSON *object, const char *key, const char *const *choices, int *value,
                      struct error *error);

bool json_require(const cJSON *object, const char *key, struct error *error);
bool json_require_string(const cJSON *object, const char *key, const char **value,
                         struct error *error);
bool json_require_int(const cJSON *object, const char *key, int min, int max, int *value,
                      struct error *error);
bool json_require_array(const cJSON *object, const char *key, const cJSON **value,
                        struct error *error);
bool json_require_choice(const cJSON *object, const char *key, const char *const *choices,
                         int *value, struct error *error);
// A required string, into the caller's own array.
bool read_fixed_text(const cJSON *object, const char *key, char *text, size_t size,
                     struct error *error);

// For a value that is at hand, such as an item of the list `key`.
bool json_check_string(const cJSON *item, const char *key, struct error *error);
bool json_item_int(const cJSON *item, const char *key, int min, int max, int *value,
                   struct error *error);

// The index of `word` in a list that ends with NULL, or -1.
int words_find(const char *const *words, const char *word);

// As words_find, but refuses an unknown word as a bad value for `field`, and lists the choices.
bool words_choose(const char *const *words, const char *field, const char *word, int *index,
                  struct error *error);
