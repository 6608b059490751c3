#include "server/cli/selfplay_usage.h"

#include <inttypes.h>
#include <stdio.h>

#include "common/base/json_fields.h"
#include "common/base/json_reader.h"
#include "common/base/memory.h"
#include "server/runtime/dict.h"

// A count, with finer counts below it by name.
struct tally {
    struct dict_node node;
    int64_t count;
    struct dict parts;
    char name[];
};

struct usage {
    const struct rules *rules;
    struct tally *root;
    struct tally *actions;
    struct tally *endings;
    struct tally *events;
    struct tally *keys;
    struct tally *winners;
    struct buffer text;
    struct buffer place;
};

static struct tally *tally_new(const char *name)
{
    size_t size = strlen(name) + 1;
    struct tally *tally = memory_zeroed(sizeof *tally + size);
    memcpy(tally->name, name, size);
    dict_init(&tally->parts);
    return tally;
}

static void tally_free(struct tally *tally)
{
    for (struct dict_node *node; (node = dict_shift(&tally->parts));)
        tally_free(CONTAINER_OF(node, struct tally, node));
    dict_free(&tally->parts);
    free(tally);
}

static struct tally *tally_part(struct tally *tally, const char *name)
{
    struct dict_node *node = dict_find(&tally->parts, name);
    if (node)
        return CONTAINER_OF(node, struct tally, node);
    struct tally *part = tally_new(name);
    dict_insert(&tally->parts, &part->node, part->name);
    return part;
}

static int compare_names(const void *left, const void *right)
{
    return strcmp((*(const struct tally *const *)left)->name,
                  (*(const struct tally *const *)right)->name);
}

// Ends with NULL. The caller frees the list.
static const struct tally **sorted_parts(const struct tally *tally)
{
    const struct tally **parts = memory_zeroed((tally->parts.count + 1) * sizeof(struct tally *));
    size_t count = 0;
    LIST_EACH (link, &tally->parts.order)
        parts[count++] = CONTAINER_OF(link, struct tally, node.order);
    qsort(parts, count, sizeof(struct tally *), compare_names);
    return parts;
}

struct usage *usage_new(const struct rules *rules)
{
    struct usage *usage = memory_zeroed(sizeof *usage);
    usage->rules = rules;
    usage->root = tally_new("");
    usage->actions = tally_part(usage->root, "actions");
    usage->endings = tally_part(usage->root, "endings");
    usage->events = tally_part(usage->root, "events");
    usage->keys = tally_part(usage->root, "keys");
    usage->winners = tally_part(usage->root, "winners");
    // So that a kind that is never played shows, with 0.
    for (const struct form *kind = rules->ruleset->forms->actions; kind->name; kind++)
        tally_part(usage->actions, kind->name);
    return usage;
}

void usage_free(struct usage *usage)
{
    if (!usage)
        return;
    tally_free(usage->root);
    buffer_free(&usage->text);
    buffer_free(&usage->place);
    free(usage);
}

// Counts each text below `parent` under the nearest field's name.
static void count_keys(struct usage *usage, const cJSON *kind, const cJSON *parent,
                       const char *field)
{
    for (const cJSON *item = parent->child; item; item = item->next) {
        const char *nearest = item->string ? item->string : field;
        count_keys(usage, kind, item, nearest);
        if (item == kind || !cJSON_IsString(item))
            continue;
        usage->place.size = 0;
        buffer_append_text(&usage->place, kind->valuestring);
        buffer_append_char(&usage->place, '.');
        buffer_append_text(&usage->place, nearest);
        struct tally *key = tally_part(usage->keys, item->valuestring);
        tally_part(key, buffer_text(&usage->place))->count++;
    }
}

static void count_object(struct usage *usage, struct tally *kinds, const cJSON *object,
                         const char *kind_field)
{
    const cJSON *kind = json_get(object, kind_field);
    if (!cJSON_IsString(kind))
        return;
    tally_part(kinds, kind->valuestring)->count++;
    count_keys(usage, kind, object, "");
}

void usage_count_action(void *context, const struct referee *referee, int seat, const void *action,
                        struct bytes events)
{
    struct usage *usage = context;
    usage->text.size = 0;
    struct json_writer json = {.out = &usage->text};
    json_object_begin(&json);
    json_key(&json, "action");
    referee_write_action(referee, action, seat, VIEWER_ADMIN, &json);
    json_key(&json, "events");
    referee_write_events(referee, events, VIEWER_ADMIN, &json);
    json_object_end(&json);

    cJSON *step = json_parse(usage->text.data, usage->text.size, NULL);
    count_object(usage, usage->actions, json_get(step, "action"), "action");
    const cJSON *list = json_get(step, "events");
    const cJSON *event;
    cJSON_ArrayForEach (event, list)
        count_object(usage, usage->events, event, "type");
    cJSON_Delete(step);
}

void usage_count_ending(struct usage *usage, const struct result *result)
{
    tally_part(usage->endings, result->reason)->count++;
    for (int seat = 0; seat < SEATS_MAX; seat++) {
        char name[16];
        snprintf(name, sizeof name, "seat%d", seat);
        if (seat_in(result->winners, seat))
            tally_part(usage->winners, name)->count++;
    }
}

static void write_parts(const struct tally *tally, bool are_sections, struct json_writer *json)
{
    const struct tally **parts = sorted_parts(tally);
    json_object_begin(json);
    for (const struct tally **part = parts; *part; part++) {
        json_escaped_key(json, (*part)->name);
        if (are_sections || (*part)->parts.count > 0)
            write_parts(*part, false, json);
        else
            json_int(json, (*part)->count);
    }
    json_object_end(json);
    free(parts);
}

void usage_write(const struct usage *usage, struct json_writer *json)
{
    write_parts(usage->root, true, json);
}

static void print_parts(const struct tally *tally, int indent)
{
    const struct tally **parts = sorted_parts(tally);
    for (const struct tally **part = parts; *part; part++) {
        if (indent == 0)
            printf("\n%s\n", (*part)->name);
        else if ((*part)->parts.count > 0)
            printf("%*s%s\n", indent, "", (*part)->name);
        else
            printf("%*s%-*s %10" PRId64 "\n", indent, "", 36 - indent, (*part)->name,
                   (*part)->count);
        print_parts(*part, indent + 2);
    }
    free(parts);
}

void usage_print(const struct usage *usage)
{
    print_parts(usage->root, 0);
}
