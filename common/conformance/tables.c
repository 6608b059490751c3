#include "common/conformance/tables.h"

#include <stdio.h>

struct search {
    int wanted;
    int count;
    bool is_superseded;
    struct seating table;
};

static void add_options(struct search *search, const struct ruleset *ruleset, struct buffer *fields)
{
    for (int seats = ruleset->min_seats; seats <= ruleset->max_seats; seats++) {
        if (search->count++ != search->wanted)
            continue;
        search->table = (struct seating){ruleset, seats, .is_superseded = search->is_superseded};
        snprintf(search->table.options, TABLE_OPTIONS_SIZE, "{%s}", buffer_text(fields));
    }
    fields->size = 0;
}

// Every pairing of choices, with further seats taking the two in turn.
static void pair_choices(struct search *search, const struct ruleset *ruleset,
                         const struct option_spec *spec, struct buffer *fields)
{
    for (const struct option_choice *first = spec->choices; first->value; first++) {
        for (const struct option_choice *second = spec->choices; second->value; second++) {
            struct json_writer json = {.out = fields};
            json_field_array(&json, spec->key);
            for (int seat = 0; seat < ruleset->max_seats; seat++)
                json_string(&json, seat % 2 ? second->value : first->value);
            json_array_end(&json);
            add_options(search, ruleset, fields);
        }
    }
}

static void vary_option(struct search *search, const struct ruleset *ruleset,
                        const struct option_spec *spec, struct buffer *fields)
{
    if (spec->type == OPTION_SEAT_CHOICES)
        pair_choices(search, ruleset, spec, fields);
    if (spec->type == OPTION_CHOICE) {
        for (const struct option_choice *choice = spec->choices + 1; choice->value; choice++) {
            json_field_string(&(struct json_writer){.out = fields}, spec->key, choice->value);
            add_options(search, ruleset, fields);
        }
        return;
    }
    for (int i = 0; spec->type == OPTION_INTEGER && i < 2; i++) {
        int value = i ? spec->max : spec->min;
        if (value == spec->fallback)
            continue;
        json_field_int(&(struct json_writer){.out = fields}, spec->key, value);
        add_options(search, ruleset, fields);
    }
}

static void add_last_choices(struct search *search, const struct ruleset *ruleset,
                             struct buffer *fields)
{
    struct json_writer json = {.out = fields};
    int changed = 0;
    for (const struct option_spec *spec = ruleset->options; spec->key; spec++) {
        if (spec->type != OPTION_CHOICE || !spec->choices[1].value)
            continue;
        const struct option_choice *last = spec->choices;
        while (last[1].value)
            last++;
        json_field_string(&json, spec->key, last->value);
        changed++;
    }
    if (changed > 1)
        add_options(search, ruleset, fields);
}

static struct search search_tables(const struct ruleset *const *list, int wanted)
{
    struct search search = {.wanted = wanted};
    for (const struct ruleset *last = NULL; *list; last = *list++) {
        struct buffer fields = {0};
        search.is_superseded = last && strcmp(last->id, (*list)->id) == 0;
        add_options(&search, *list, &fields);
        // The same code under a second name or version need not have each option tried again.
        bool is_twin = last && last->apply == (*list)->apply && last->script == (*list)->script;
        for (const struct option_spec *spec = (*list)->options; spec->key && !is_twin; spec++)
            vary_option(&search, *list, spec, &fields);
        add_last_choices(&search, *list, &fields);
        buffer_free(&fields);
    }
    return search;
}

int tables_count(const struct ruleset *const *list)
{
    return search_tables(list, -1).count;
}

struct seating tables_get(const struct ruleset *const *list, int index)
{
    return search_tables(list, index).table;
}
