#include "common/conformance/trial.h"

#include <ctype.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/base/json_reader.h"
#include "common/base/memory.h"
#include "common/script/script.h"

enum {
    EXCERPT_BEFORE = 60,
    EXCERPT_SIZE = 140,
    TREE_SPACE_SIZE = 1 << 20
};

void trial_breach(struct trial *trial, const char *promise, const char *format, ...)
{
    char detail[ERROR_DETAIL_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(detail, sizeof detail, format, arguments);
    va_end(arguments);
    error_format_refusal(trial->breach, promise, "Step %d: %s", trial->step, detail);
    // A script's breach begins with its file and line.
    if (trial->ruleset->script) {
        bool has_line = trial->secret_read && *trial->secret_read;
        error_format_refusal(
            trial->breach, promise, "%s\n%s",
            has_line ? trial->secret_read : script_where(trial->ruleset, trial->decision), detail);
    }
    longjmp(trial->on_breach, 1);
}

bool bytes_equal(struct bytes left, struct bytes right)
{
    return left.size == right.size &&
           (left.size == 0 || memcmp(left.data, right.data, left.size) == 0);
}

static const char *excerpt(struct trial *trial, struct bytes text, size_t around)
{
    struct buffer *out = trial_buffer(trial);
    size_t at = around > EXCERPT_BEFORE ? around - EXCERPT_BEFORE : 0;
    for (; at < text.size && out->size < EXCERPT_SIZE; at++)
        buffer_append_char(out, isprint((unsigned char)text.data[at]) ? text.data[at] : '.');
    return buffer_text(out);
}

void expect_same(struct trial *trial, struct bytes left, struct bytes right, const char *promise,
                 const char *what)
{
    if (bytes_equal(left, right))
        return;
    size_t at = 0;
    while (at < left.size && at < right.size && left.data[at] == right.data[at])
        at++;
    trial_breach(trial, promise, "%.160s differs at byte %zu:\n  %s\n  %s", what, at,
                 excerpt(trial, left, at), excerpt(trial, right, at));
}

cJSON *expect_object(struct trial *trial, struct bytes text, const char *what)
{
    struct error error;
    cJSON *tree = trial_keep(trial, json_parse(text.data, text.size, &error));
    EXPECT(trial, cJSON_IsObject(tree), "outputIsJson", "%s is not one JSON object: %s %s", what,
           excerpt(trial, text, 0), tree ? "" : error.detail);
    return tree;
}

// Under ASan, allocating a tree's nodes costs more than parsing it. So a tree that is dropped at
// once takes them from here, and from the heap only when this is full.
static _Alignas(max_align_t) char tree_space[TREE_SPACE_SIZE];
static size_t tree_space_used;

static void *take_tree_space(size_t size)
{
    size_t rounded = (size / sizeof(max_align_t) + 1) * sizeof(max_align_t);
    if (rounded > sizeof tree_space - tree_space_used)
        return malloc(size);
    tree_space_used += rounded;
    return tree_space + tree_space_used - rounded;
}

static void return_tree_space(void *block)
{
    if ((uintptr_t)block - (uintptr_t)tree_space >= sizeof tree_space)
        free(block);
}

static bool is_object(struct bytes text)
{
    tree_space_used = 0;
    cJSON_InitHooks(&(cJSON_Hooks){take_tree_space, return_tree_space});
    cJSON *tree = json_parse(text.data, text.size, NULL);
    bool found = cJSON_IsObject(tree);
    cJSON_Delete(tree);
    cJSON_InitHooks(NULL);
    return found;
}

void expect_json(struct trial *trial, struct bytes text, const char *what)
{
    // Viewers are often shown the same text, one after another.
    if (text.size > 0 && bytes_equal(text, buffer_bytes(&trial->last_json)))
        return;
    if (!is_object(text))
        expect_object(trial, text, what); // which tells of the breach
    trial->last_json.size = 0;
    buffer_append(&trial->last_json, text.data, text.size);
}

void expect_explained(struct trial *trial, const struct error *error, const char *what)
{
    EXPECT(trial, error->kind != ERROR_NONE && error->code[0] && error->detail[0],
           "refusalsExplain", "%s was refused with no code or no reason.", what);
}

void expect_invariants(struct trial *trial, const void *state, const char *after)
{
    struct error error = {0};
    EXPECT(trial, referee_check_invariants(&trial->referee, state, &error), "invariantsHold",
           "After %s: %s", after, error.detail);
}

static struct scratch *next_scratch(struct trial *trial)
{
    EXPECT(trial, trial->scratch_used < SCRATCH_MAX, "suiteFault", "A check holds too much.");
    return &trial->scratch[trial->scratch_used++];
}

struct buffer *trial_buffer(struct trial *trial)
{
    struct buffer *buffer = &next_scratch(trial)->buffer;
    buffer->size = 0;
    return buffer;
}

void *trial_copy(struct trial *trial, const void *state)
{
    struct scratch *scratch = next_scratch(trial);
    if (scratch->state)
        state_assign(trial->ruleset, scratch->state, state);
    else
        scratch->state = state_copy(trial->ruleset, state);
    return scratch->state;
}

void *trial_keep_state(struct trial *trial, void *state)
{
    struct scratch *scratch = next_scratch(trial);
    state_free(trial->ruleset, scratch->state);
    return scratch->state = state;
}

cJSON *trial_keep(struct trial *trial, cJSON *tree)
{
    struct scratch *scratch = next_scratch(trial);
    cJSON_Delete(scratch->tree);
    scratch->tree = tree;
    return tree;
}

void trial_free_scratch(struct trial *trial)
{
    buffer_free(&trial->last_json);
    for (int i = 0; i < SCRATCH_MAX; i++) {
        buffer_free(&trial->scratch[i].buffer);
        state_free(trial->ruleset, trial->scratch[i].state);
        cJSON_Delete(trial->scratch[i].tree);
    }
}

void trial_renew_referee(struct trial *trial)
{
    struct error error;
    bool is_sound = referee_end(&trial->referee, &error);
    trial->referee = referee_begin(&trial->rules);
    if (is_sound)
        return;
    error_format_refusal(trial->breach, "callsSucceed", "%s", error.detail);
    longjmp(trial->on_breach, 1);
}

bool trial_load_other(struct trial *trial, const cJSON *definition, struct error *error)
{
    if (!rules_load(&trial->other_rules, trial->ruleset, trial_tree_text(trial, definition), error))
        return false;
    trial->other_referee = referee_begin(&trial->other_rules);
    return true;
}

void trial_free_other(struct trial *trial)
{
    if (trial->other_rules.setup)
        referee_end(&trial->other_referee, NULL);
    rules_free(&trial->other_rules);
}

void trial_end_harm(struct trial *trial)
{
    if (trial->harm_referee.ruleset)
        referee_end(&trial->harm_referee, NULL);
    trial->harm_referee.ruleset = NULL;
}

static struct bytes finished(struct buffer *buffer)
{
    buffer_text(buffer);
    return buffer_bytes(buffer);
}

struct bytes trial_tree_text(struct trial *trial, const cJSON *tree)
{
    struct json_writer json = {.out = trial_buffer(trial)};
    json_tree(&json, tree);
    return finished(json.out);
}

struct bytes trial_action_text(struct trial *trial, const void *action, int seat, int viewer)
{
    struct json_writer json = {.out = trial_buffer(trial)};
    referee_write_action(&trial->referee, action, seat, viewer, &json);
    return finished(json.out);
}

struct bytes trial_events_text(struct trial *trial, struct bytes events, int viewer)
{
    struct json_writer json = {.out = trial_buffer(trial)};
    referee_write_events(&trial->referee, events, viewer, &json);
    return finished(json.out);
}

struct bytes trial_setup_view(struct trial *trial, const struct referee *referee, int viewer)
{
    struct json_writer json = {.out = trial_buffer(trial)};
    ASK(referee, write_setup, viewer, &json);
    return buffer_bytes(json.out);
}

struct bytes trial_view(struct trial *trial, const void *state, int viewer)
{
    struct json_writer json = {.out = trial_buffer(trial)};
    ASK(&trial->referee, write_state, state, viewer, &json);
    return finished(json.out);
}

struct bytes trial_encode(struct trial *trial, const void *state)
{
    struct buffer *out = trial_buffer(trial);
    referee_encode(&trial->referee, state, out);
    return finished(out);
}
