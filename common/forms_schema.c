// From forms to JSON Schema.
#include "common/forms.h"

#include <limits.h>

enum use {
    AS_SENT,   // an action
    AS_LOGGED, // an action with a secret, as others see it
    AS_EVENT,
    AS_PART // of an event
};

struct schemas {
    const struct forms *forms;
    struct json_writer *json;
    struct buffer named; // of the terms that have been referred to, and are to be written
};

// One object's fields. A field without a term has one value, which is its `about`.
struct shape {
    struct buffer fields;
    const char *about;
    const char *case_name;
    bool is_secret;
};

static void write_forms(struct schemas *out, const struct form *forms, enum use use);

static void refer_to(struct schemas *out, const struct term *term)
{
    const struct term *named = (const void *)out->named.data;
    bool is_new = term->type != TERM_OWN;
    for (size_t i = 0; i < out->named.size / sizeof *term; i++)
        is_new = is_new && strcmp(named[i].schema, term->schema) != 0;
    if (is_new)
        buffer_append(&out->named, term, sizeof *term);
    json_field_string(out->json, "$ref", term->schema);
}

static void write_range(const struct term *term, int usual_min, const char *min_key,
                        const char *max_key, struct json_writer *json)
{
    if (term->min != usual_min)
        json_field_int(json, min_key, term->min);
    if (term->max)
        json_field_int(json, max_key, term->max);
}

static void write_term(struct schemas *out, const struct term *term);

static void write_keywords(struct schemas *out, const struct term *term)
{
    static const char *const types[] = {
        [TERM_NUMBER] = "integer", [TERM_FLAG] = "boolean", [TERM_WORD] = "string",
        [TERM_OWN] = "string",     [TERM_TEXT] = "string",  [TERM_LIST] = "array",
        [TERM_SET] = "array",      [TERM_FORM] = "object"};
    struct json_writer *json = out->json;
    json_field_string(json, "type", types[term->type]);
    if (term->type == TERM_NUMBER)
        write_range(term, INT_MIN, "minimum", "maximum", json);
    if (term->type == TERM_WORD) {
        json_field_array(json, "enum");
        for (int i = term->min; term->words[i] && (!term->max || i <= term->max); i++)
            json_string(json, term->words[i]);
        json_array_end(json);
    }
    if (term->each) {
        json_key(json, "items");
        write_term(out, term->each);
        write_range(term, 0, "minItems", "maxItems", json);
    }
    if (term->type == TERM_SET)
        json_field_bool(json, "uniqueItems", true);
    if (term->type == TERM_FORM) {
        json_field_array(json, "oneOf");
        write_forms(out, term->forms, AS_PART);
        json_array_end(json);
    }
}

// Ends an open object. Either sentence may be NULL.
static void describe(const char *about, const char *more, struct json_writer *json)
{
    struct buffer text = {0};
    buffer_printf(&text, "%s%s%s", about ? about : "", about && more ? " " : "", more ? more : "");
    if (text.size > 0)
        json_field_string(json, "description", buffer_text(&text));
    buffer_free(&text);
    json_object_end(json);
}

static void write_term(struct schemas *out, const struct term *term)
{
    json_object_begin(out->json);
    if (term->schema)
        refer_to(out, term);
    else
        write_keywords(out, term);
    describe(term->schema ? NULL : term->about, NULL, out->json);
}

static void write_property(struct schemas *out, const struct form_field *field)
{
    struct json_writer *json = out->json;
    json_field_object(json, field->key);
    if (!field->term) {
        json_field_string(json, "type", field->about ? "string" : "null");
        if (field->about)
            json_field_string(json, "const", field->about);
        json_object_end(json);
        return;
    }
    const struct term *term = field->term;
    if (field->traits & IS_NULLABLE) {
        json_field_array(json, "anyOf");
        write_term(out, term);
        json_raw(json, "{\"type\":\"null\"}", strlen("{\"type\":\"null\"}"));
        json_array_end(json);
    } else if (term->schema) {
        refer_to(out, term);
    } else {
        write_keywords(out, term);
    }
    describe(field->about || term->schema ? field->about : term->about,
             field->traits & IS_SECRET ? "Only its own seat and admins are shown it." : NULL, json);
}

static void write_shape(struct schemas *out, const struct shape *shape)
{
    struct json_writer *json = out->json;
    const struct form_field *fields = (const void *)shape->fields.data;
    size_t count = shape->fields.size / sizeof *fields;
    struct buffer title = {0};
    buffer_append_text(&title, fields[0].about);
    if (shape->case_name)
        buffer_printf(&title, ": %s", shape->case_name);
    json_object_begin(json);
    json_field_string(json, "title", buffer_text(&title));
    buffer_free(&title);
    json_field_string(json, "type", "object");
    json_field_array(json, "required");
    for (size_t i = 0; i < count; i++) {
        if (!(fields[i].traits & (IS_OPTIONAL | IS_0_BY_DEFAULT)))
            json_string(json, fields[i].key);
    }
    json_array_end(json);
    json_field_object(json, "properties");
    for (size_t i = 0; i < count; i++)
        write_property(out, &fields[i]);
    json_object_end(json);
    json_field_bool(json, "additionalProperties", false);
    describe(shape->about, shape->is_secret ? "Only its own seat and admins are told." : NULL,
             json);
}

static void add_field(struct shape *shape, struct form_field field)
{
    buffer_append(&shape->fields, &field, sizeof field);
}

// Adds `rest` to the shape and writes it: once, or once for each case.
static void complete(struct schemas *out, struct shape *shape, const struct form_field *rest,
                     enum use use)
{
    static const struct term length = {.type = TERM_NUMBER, .about = "How many there are."};
    bool hides = false;
    for (; rest && rest->key && !(rest->cases && rest->cases->name); rest++) {
        struct form_field field = *rest;
        bool is_secret = use != AS_SENT && field.traits & IS_SECRET;
        if (is_secret && field.traits & IS_COUNTED)
            add_field(shape, (struct form_field){.key = "count", .term = &length});
        field.traits |= is_secret ? IS_OPTIONAL : 0;
        if (!is_secret || use != AS_LOGGED)
            add_field(shape, field);
        hides = hides || is_secret;
    }
    if (!rest || !rest->key) {
        if (use != AS_LOGGED || hides)
            write_shape(out, shape);
        return;
    }
    size_t shared = shape->fields.size;
    for (const struct form *each = rest->cases; each->name; each++) {
        shape->fields.size = shared;
        shape->about = each->about;
        shape->case_name = each->name;
        add_field(shape, (struct form_field){.key = rest->key, .about = each->name});
        complete(out, shape, each->fields, use);
    }
}

static struct form_field seat_field(const struct forms *forms, enum event_actor actor)
{
    static const struct term any_seat = {.type = TERM_NUMBER};
    const struct term *seat = forms->seat ? forms->seat : &any_seat;
    return (struct form_field){.key = "seat",
                               .term = actor == BY_NULL ? NULL : seat,
                               .traits = actor == BY_A_SEAT_OR_NULL ? IS_NULLABLE : 0};
}

static void write_forms(struct schemas *out, const struct form *forms, enum use use)
{
    for (const struct form *form = forms; form->name; form++) {
        struct shape shape = {.about = form->about, .is_secret = form->is_secret};
        const char *key = use == AS_SENT || use == AS_LOGGED ? "action" : "type";
        add_field(&shape, (struct form_field){.key = key, .about = form->name});
        if (use == AS_EVENT && form->actor != BY_NO_FIELD)
            add_field(&shape, seat_field(out->forms, form->actor));
        complete(out, &shape, form->fields, use);
        buffer_free(&shape.fields);
    }
}

static bool has_secrets(const struct form *forms)
{
    for (; forms && forms->name; forms++) {
        for (const struct form_field *field = forms->fields; field && field->key; field++) {
            if (field->traits & IS_SECRET || has_secrets(field->cases))
                return true;
        }
    }
    return false;
}

static void write_union(struct schemas *out, const char *name, const struct form *forms,
                        enum use use, const char *about)
{
    json_field_object(out->json, name);
    json_field_array(out->json, use == AS_LOGGED ? "anyOf" : "oneOf");
    if (use == AS_LOGGED)
        write_term(out, &(struct term){.type = TERM_OWN, .schema = "Action"});
    write_forms(out, forms, use);
    json_array_end(out->json);
    describe(about, NULL, out->json);
}

void forms_write_schemas(const struct forms *forms, struct json_writer *json)
{
    struct schemas out = {.forms = forms, .json = json};
    json_object_begin(json);
    write_union(&out, "Action", forms->actions, AS_SENT,
                "An action, as it is posted and as the legal list gives it.");
    if (has_secrets(forms->actions))
        write_union(&out, "LoggedAction", forms->actions, AS_LOGGED,
                    "An action in the history. Others see it without what it chose in secret.");
    if (forms->events)
        write_union(&out, "Event", forms->events, AS_EVENT,
                    "One thing that a change did, as the caller may know it.");
    // Writing one may add to the list.
    for (size_t at = 0; at < out.named.size; at += sizeof(struct term)) {
        struct term term;
        memcpy(&term, out.named.data + at, sizeof term);
        json_field_object(json, term.schema);
        write_keywords(&out, &term);
        describe(term.about, NULL, json);
    }
    json_object_end(json);
    buffer_free(&out.named);
}
