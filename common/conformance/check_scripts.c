// The leaks that a script can still make. The kit keeps its items secret, but not its own words and
// numbers: lines of the log, counters and scores.
#include "common/base/json_fields.h"
#include "common/base/json_reader.h"
#include "common/conformance/checks.h"
#include "common/script/script.h"

enum {
    OWN_STEPS_FOLLOWED = 8
};

// What a viewer has after an action, as the kit's part and the script's.
struct telling {
    struct bytes items;
    cJSON *words;
};

static struct telling split_telling(struct trial *trial, const struct outcome *outcome, int viewer)
{
    cJSON *view = expect_object(trial, trial_view(trial, outcome->state, viewer), "A view");
    struct bytes text = trial_events_text(trial, outcome->events, viewer);
    cJSON *events = trial_keep(trial, json_parse(text.data, text.size, NULL));
    cJSON *words = trial_keep(trial, cJSON_CreateArray());
    for (cJSON *event = events->child, *next = NULL; event; event = next) {
        next = event->next;
        if (json_get(event, "text") || json_get(event, "scores"))
            cJSON_AddItemToArray(words, cJSON_DetachItemViaPointer(events, event));
    }
    for (cJSON *counters = cJSON_GetObjectItem(view, "counters"); counters->child;)
        cJSON_AddItemToArray(words, cJSON_DetachItemFromArray(counters, 0));
    struct json_writer json = {.out = trial_buffer(trial)};
    json_tree(&json, json_get(view, "piles"));
    json_tree(&json, json_get(view, "places"));
    json_tree(&json, events);
    return (struct telling){buffer_bytes(json.out), words};
}

static const char *word_as_text(struct trial *trial, const cJSON *word)
{
    struct json_writer json = {.out = trial_buffer(trial)};
    const cJSON *values = word ? json_get(word, "values") : NULL;
    if (!word) {
        buffer_append_text(json.out, "nothing");
    } else if (values) {
        buffer_printf(json.out, "the line \"%.120s\" ", json_get(word, "text")->valuestring);
        if (values->child)
            json_tree(&json, values);
    } else if (json_get(word, "scores")) {
        buffer_append_text(json.out, "the scores ");
        json_tree(&json, json_get(word, "scores"));
    } else {
        buffer_printf(json.out, "the counter `%s` at ", json_get(word, "name")->valuestring);
        json_tree(&json, cJSON_GetObjectItem(word, "value"));
    }
    return buffer_text(json.out);
}

void expect_same_words(struct trial *trial, const struct outcome *real, const struct outcome *other,
                       int viewer, const char *promise)
{
    int mark = trial->scratch_used;
    struct telling one = split_telling(trial, real, viewer);
    struct telling another = split_telling(trial, other, viewer);
    const cJSON *left = one.words->child;
    const cJSON *right = another.words->child;
    for (; left && right && cJSON_Compare(left, right, true); left = left->next)
        right = right->next;
    // Without a look at anything hidden, what differs is chance that all may see.
    if (*real->secret_read && (left || right) && bytes_equal(one.items, another.items)) {
        trial->secret_read = real->secret_read;
        trial_breach(
            trial, promise,
            "Another player sees %.200s\n  With other hidden cards or dice, they see %.200s",
            word_as_text(trial, left), word_as_text(trial, right));
    }
    trial->scratch_used = mark;
}

bool sees_same_items(struct trial *trial, const struct outcome *one, const struct outcome *other,
                     int viewer)
{
    int mark = trial->scratch_used;
    bool is_same = bytes_equal(split_telling(trial, one, viewer).items,
                               split_telling(trial, other, viewer).items);
    trial->scratch_used = mark;
    return is_same;
}

static struct outcome start_from(struct trial *trial, const struct seed *seed)
{
    struct outcome outcome = {0};
    struct effects effects = {.events = trial_buffer(trial), .secret_read = trial_buffer(trial)};
    outcome.state = trial_keep_state(trial, referee_start_aloud(&trial->referee, seed, &effects));
    trial_keep_effects(&outcome, &effects);
    return outcome;
}

void check_start_keeps_secrets(struct trial *trial)
{
    struct seed seed = quick_seed(&trial->rng);
    struct outcome real = start_from(trial, &trial->seed);
    struct outcome other = start_from(trial, &seed);
    if (!real.discloses && trial_to_move(trial, other.state))
        expect_same_words(trial, &real, &other, VIEWER_SPECTATOR, "eventsKeepSecrets");
}

static struct bytes fixed_secrets(struct trial *trial, const void *state)
{
    struct buffer *out = trial_buffer(trial);
    script_write_fixed_secrets(trial->ruleset, state, trial->table->seat_count, out);
    return buffer_bytes(out);
}

// An answer that a rival cannot see must be kept where a redeal reaches it, by the time they move.
void check_answer_is_redealt(struct trial *trial, int seat, struct outcome one,
                             struct outcome other)
{
    const char *decision = trial->decision;
    seat_set rivals = trial_all_seats(trial) & ~seat_bit(seat);
    for (int step = 0; step < OWN_STEPS_FOLLOWED && other.applied; step++) {
        for (int rival = 0; rival < trial->table->seat_count; rival++) {
            if (!bytes_equal(trial_view(trial, one.state, rival),
                             trial_view(trial, other.state, rival)) ||
                !bytes_equal(trial_events_text(trial, one.events, rival),
                             trial_events_text(trial, other.events, rival)))
                rivals &= ~seat_bit(rival);
        }
        seat_set to_move = trial_to_move(trial, one.state);
        trial->decision = decision;
        EXPECT(trial,
               !(rivals & to_move) ||
                   bytes_equal(fixed_secrets(trial, one.state), fixed_secrets(trial, other.state)),
               "answersAreRedealt",
               "Two answers of seat %d look alike to the next to move, but are kept apart.",
               seat + 1);
        if (!rivals || to_move != seat_bit(seat))
            return;
        union action_space next = trial_sample(trial, one.state, seat);
        other = trial_apply(trial, other.state, seat, &next);
        one = trial_apply(trial, one.state, seat, &next);
    }
}
