// A game declares its actions and events once, as forms. They give the parser, the writer, what is
// hidden from whom, and the JSON Schema. They are plain data, so they may be built
// at run time. games/maze/rules/forms.c is a short example.
#pragma once

#include "common/base/error.h"
#include "common/base/events.h"
#include "common/base/json_writer.h"

struct cJSON;

enum term_type {
    TERM_NUMBER,
    TERM_FLAG,
    TERM_WORD, // its index in `words`
    TERM_OWN,  // a number that the game's own functions name: a card, a cell
    TERM_TEXT, // in an action, an array of char
    // In an event, these two take all the values that are left.
    TERM_LIST, // in an action, an array
    TERM_SET,  // of numbers below SET_MEMBERS_MAX; in an action, their bits in words of uint64_t
    TERM_FORM  // only in an event: an object whose "type" is one of `forms`
};

enum {
    SET_MEMBERS_MAX = 256,
    FORM_NAME_MAX = 64 // bytes of a form's name, a key or a word. None may need escaping.
};

// What a field's value stands for.
struct term {
    enum term_type type;
    // Of a number or a list's length; for words, the first and last that the schema lists. A `max`
    // of 0 is no limit.
    int min;
    int max;
    int (*highest)(const void *setup); // in place of `max`, for a number that the setup limits
    const char *const *words;          // ends with NULL
    const struct term *each;           // of a list or a set
    const struct form *forms;
    const char *plural; // what a list's items are called, in a refusal

    // For TERM_OWN. Only one that is in an action needs `read`, whose refusal names the key. A
    // stored event may be damaged, so `write` gives false for a value that stands for nothing.
    bool (*read)(const void *setup, const struct cJSON *json, const char *key, int *value,
                 struct error *error);
    bool (*write)(const void *setup, int value, struct json_writer *json);
    // For a set whose members are not listed from the lowest. Adds them to an open array.
    bool (*write_set)(const void *setup, const uint64_t *bits, struct json_writer *json);

    // May be NULL. The name of its schema, less the game's. That of a TERM_OWN is written by hand,
    // in the game's schemas.json; without one, it is a string.
    const char *schema;
    const char *about;
};

extern const struct term any_number, any_flag, any_text;

// clang-format off
#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})
#define ONE_OF(...) (&(const struct term){TERM_WORD, .words = WORDS(__VA_ARGS__)})
#define LIST_OF(item) (&(const struct term){TERM_LIST, .each = (item)})
#define HAS(...) ((const struct form_field[]){__VA_ARGS__, {0}})

// Where a field lies in the game's `struct action`. A list of one fixed length needs no `length`.
#define ACTION_MEMBER(member) (((struct action *)0)->member)
#define AT(member) .offset = offsetof(struct action, member), .size = sizeof ACTION_MEMBER(member)
#define LIST_AT(array) .offset = offsetof(struct action, array), .size = sizeof *ACTION_MEMBER(array)
#define LENGTH_AT(length) .length_offset = offsetof(struct action, length)
// clang-format on

enum field_trait {
    IS_OPTIONAL = 1,     // absent is -1, or an empty list
    IS_0_BY_DEFAULT = 2, // may be left out of an action, but is always written
    IS_NULLABLE = 4,     // in an event, -1 is written as null
    IS_SECRET = 8,       // only for its own seat and admins
    IS_COUNTED = 16      // a secret list's length is "count": for all in an event, else for others
};

struct form_field {
    const char *key;
    const struct term *term;
    unsigned traits;
    const char *about; // in place of the term's
    // For an action's last field, the fields that follow it if it has some value: forms with a
    // `when`, named as that value is written. Such a field is read before any other is looked at.
    const struct form *cases;
    size_t offset;
    size_t
        size; // of the member, or a list's item. A number has 1 or 2 bytes, unsigned, or is an int.
    size_t length_offset; // of an int
};

// What an event's "seat" is.
enum event_actor {
    BY_A_SEAT,
    BY_A_SEAT_OR_NULL,
    BY_NULL,
    BY_NO_FIELD
};

// One kind of action or event. A list of forms ends with {0}.
struct form {
    const char *name; // its "action" or "type"
    const char *about;
    const struct form_field *fields; // may be NULL. An event's are in the order of its values.
    // May be NULL. What the fields cannot say: it refuses an action, or puts it in canonical form.
    bool (*finish)(void *action, struct error *error);
    int when;
    enum event_actor actor;
    bool is_secret; // an event of which only its own seat and admins hear
};

struct forms {
    const struct form *actions; // by kind, which is the int that an action begins with
    const struct form *events;  // by type
    size_t action_size;
    const void *blank_action; // what parsing starts from; NULL for zeros
    const struct term *seat;  // of an event; NULL for any number
};

// The index of the form of that name, or -1.
int forms_find(const struct form *forms, const char *name);
// As forms_find, but refuses an unknown name as a bad value for `key`, and lists the choices.
bool forms_choose(const struct form *forms, const char *key, const char *name, int *index,
                  struct error *error);
// The form that follows from the field's value, or NULL.
const struct form *forms_case(const struct form_field *field, int value);

bool forms_parse_action(const struct forms *forms, const void *setup, const struct cJSON *json,
                        void *action, struct error *error);
void forms_write_action(const struct forms *forms, const void *setup, const void *action,
                        bool with_secrets, struct json_writer *json);
// A damaged event is left out.
void forms_write_event(const struct forms *forms, const void *setup, struct event event,
                       bool with_secrets, struct json_writer *json);
// For a view that shows what an event would: a field of an open object, or nothing.
void forms_write_field(const struct form_field *field, const void *setup, const int *values,
                       int count, struct json_writer *json);

// An object with "Action", "Event", the terms that have a name, and "LoggedAction" if an action has
// a secret. They refer to each other by those names alone.
void forms_write_schemas(const struct forms *forms, struct json_writer *json);
