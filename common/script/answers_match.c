// Checking an action against a seat's offers.
#include <stdio.h>

#include "common/script/actions.h"

enum {
    CHOICES_NAMED_MAX = 12
};

struct matching {
    const struct offers *offers;
    const char *name; // of the field at hand
    struct filled *filled;
    struct error *error;
};

static bool refuse_label(const struct matching *matching, const char *label)
{
    const struct field *field = matching->filled->field;
    struct buffer open = {0};
    for (int i = 0, named = 0; matching->error && i < field->count; i++) {
        const struct choice *choice = offers_choice(matching->offers, field->first + i);
        if (!choice->is_open || choice->copies == 0)
            continue;
        if (++named > CHOICES_NAMED_MAX) {
            buffer_append_text(&open, ", and more");
            break;
        }
        buffer_printf(&open, "%s%s", open.size ? ", " : "",
                      offers_text(matching->offers, choice->label));
    }
    error_format_refusal(matching->error, "notOffered", "\"%s\" cannot be %.60s. Choose from: %s.",
                         matching->name, label, open.size ? buffer_text(&open) : "nothing");
    buffer_free(&open);
    return error_blame(matching->error, matching->name);
}

static bool has_taken(const struct filled *filled, int choice)
{
    for (int i = 0; i < filled->count; i++) {
        if (filled->choices[i] == choice)
            return true;
    }
    return false;
}

static bool match_label(const struct matching *matching, const char *label)
{
    struct filled *filled = matching->filled;
    const char *reason = "";
    bool is_taken = false;
    for (int i = filled->field->first; i < filled->field->first + filled->field->count; i++) {
        const struct choice *choice = offers_choice(matching->offers, i);
        if (strcmp(offers_text(matching->offers, choice->label), label) != 0)
            continue;
        for (int twin = i; twin >= 0;
             twin = choice->copies ? offers_choice(matching->offers, twin)->next_twin : -1) {
            if (offers_choice(matching->offers, twin)->is_open && !has_taken(filled, twin)) {
                filled->choices[filled->count++] = (int16_t)twin;
                return true;
            }
        }
        is_taken |= choice->is_open;
        reason = offers_text(matching->offers, choice->reason);
    }
    if (is_taken)
        return error_refuse_at(matching->error, matching->name, "notOffered",
                               "\"%s\" has %.60s too often.", matching->name, label);
    return *reason ? error_refuse_at(matching->error, matching->name, "notAllowed", "%s", reason)
                   : refuse_label(matching, label);
}

static bool match_number(const struct matching *matching, const char *label)
{
    const struct field *field = matching->filled->field;
    long number = strtol(label, NULL, 10);
    char canonical[INT_TEXT_MAX + 1];
    snprintf(canonical, sizeof canonical, "%ld", number);
    if (strcmp(canonical, label) != 0 || number < field->min || number > field->max)
        return error_refuse_at(matching->error, matching->name, "notOffered",
                               "\"%s\" must be a whole number from %d to %d.", matching->name,
                               field->min, field->max);
    matching->filled->number = (int)number;
    return true;
}

static bool refuse_count(const struct matching *matching)
{
    const struct field *field = matching->filled->field;
    if (field->min == field->max)
        return error_refuse_at(matching->error, matching->name, "wrongCount",
                               "\"%s\" must be a list of %d.", matching->name, field->min);
    return error_refuse_at(matching->error, matching->name, "wrongCount",
                           "\"%s\" must be a list of %d to %d.", matching->name, field->min,
                           field->max);
}

static bool match_field(const struct matching *matching, struct bytes fields)
{
    const struct field *field = matching->filled->field;
    struct field_reader reader = {.rest = fields};
    do {
        if (!fields_next(&reader))
            return error_set_at(matching->error, matching->name, ERROR_MISSING_FIELD,
                                "\"%s\" is missing.", matching->name);
    } while (strcmp(reader.name, matching->name) != 0);
    if (field->shape != FIELD_LIST) {
        const char *label = fields_take(&reader);
        if (reader.is_list || !label)
            return error_invalid(matching->error, matching->name, "\"%s\" must be one value.",
                                 matching->name);
        return field->shape == FIELD_RANGE ? match_number(matching, label)
                                           : match_label(matching, label);
    }
    for (const char *label; reader.is_list && (label = fields_take(&reader));) {
        if (matching->filled->count == field->max)
            return refuse_count(matching);
        if (!match_label(matching, label))
            return false;
    }
    return (reader.is_list && matching->filled->count >= field->min) || refuse_count(matching);
}

static bool check_no_others(const struct script *script, const struct answer *answer,
                            struct bytes fields, struct error *error)
{
    const char *last = "";
    for (struct field_reader reader = {.rest = fields}; fields_next(&reader); last = reader.name) {
        bool is_known = false;
        for (int i = 0; i < answer->count; i++)
            is_known |= strcmp(offers_text(answer->offers, answer->fields[i].field->name),
                               reader.name) == 0;
        // Only a damaged state has them out of order.
        if (!is_known || strcmp(last, reader.name) >= 0)
            return error_set(error, ERROR_UNKNOWN_FIELD, "\"%s\" has no field \"%.60s\" here.",
                             script->routines[answer->decision].name, reader.name);
    }
    return true;
}

static bool refuse_decision(const struct script *script, const struct offers *offers, int decision,
                            struct error *error)
{
    struct buffer names = {0};
    for (int i = 0; error && i < offers->count; i++)
        buffer_printf(&names, "%s%s", i ? ", " : "",
                      script->routines[offers->list[i].decision].name);
    error_format_refusal(error, "notAsked", "You cannot \"%s\" now. Choose from: %s.",
                         script->routines[decision].name, buffer_text(&names));
    buffer_free(&names);
    return false;
}

bool answer_match(const struct script *script, const struct offers *offers, int decision,
                  struct bytes fields, struct answer *answer, struct error *error)
{
    const struct offer *offer = offers->list;
    while (offer < offers->list + offers->count && offer->decision != decision)
        offer++;
    if (offer == offers->list + offers->count)
        return refuse_decision(script, offers, decision, error);
    answer->offers = offers;
    answer->decision = decision;
    answer->count = 0;
    for (int next = offer->field; next != NO_FIELD;) {
        struct filled *filled = &answer->fields[answer->count++];
        filled->field = &offers->fields[next];
        filled->count = 0;
        struct matching matching = {offers, offers_text(offers, filled->field->name), filled,
                                    error};
        if (!match_field(&matching, fields))
            return false;
        next = filled_next(offers, filled);
    }
    return check_no_others(script, answer, fields, error);
}
