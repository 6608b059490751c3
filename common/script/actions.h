// An action, which is only text until it is matched with a seat's offers, and is then an answer.
#pragma once

#include "common/script/offers.h"

// Its fields are in the order of their names. Each is its name and a NUL; then a label and a NUL,
// or for a list '[', each label with its NUL, and one more NUL.
struct script_action {
    int decision;
    uint32_t size;
    const char *spilled; // where the fields are if they do not fit here
    char fields[sizeof(union action_space) - 16];
};

static inline struct bytes action_fields(const struct script_action *action)
{
    return (struct bytes){action->spilled ? action->spilled : action->fields, action->size};
}

struct filled {
    const struct field *field;
    int number; // in a range
    int count;
    int16_t choices[PICKS_MAX];
};

struct answer {
    const struct offers *offers;
    int decision;
    int count;
    struct filled fields[FIELDS_MAX];
};

// Fields as they are read in turn.
struct field_reader {
    struct bytes rest;
    const char *name;
    bool is_list;
    bool has_value; // that is yet to be taken
};

bool fields_next(struct field_reader *reader);
// The field's next label, or NULL.
const char *fields_take(struct field_reader *reader);

// actions.c
bool script_parse_action(const void *any_session, const cJSON *json, void *action,
                         struct error *error);
void script_write_action(const void *any_session, const void *any_action, int seat, int viewer,
                         struct json_writer *json);
void action_write(const struct script *script, int decision, struct bytes fields,
                  struct json_writer *json);
void action_from_answer(struct session *session, const struct answer *answer,
                        struct script_action *action);

// answers_match.c: the refusal says what was wrong, in the script's words if it has any.
bool answer_match(const struct script *script, const struct offers *offers, int decision,
                  struct bytes fields, struct answer *answer, struct error *error);

// answers.c
// By lot; with a NULL `rng`, the first of everything.
void answer_pick(const struct script *script, const struct offers *offers, struct quick_rng *rng,
                 struct answer *answer);
// `decision` may be ACTION_KIND_ANY. Of a wide choice it visits only some.
void answers_walk(struct session *session, const struct offers *offers, int decision,
                  action_visitor *visit, void *context);
// As `resolve` is given it.
void answer_push(struct machine *machine, const struct answer *answer, int seat);

static inline int filled_next(const struct offers *offers, const struct filled *filled)
{
    const struct field *field = filled->field;
    int own =
        field->shape == FIELD_ONE ? offers_choice(offers, filled->choices[0])->next : NO_FIELD;
    return own != NO_FIELD ? own : field->next;
}
