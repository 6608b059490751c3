#include "common/base/json_fields.h"
#include "common/conformance/checks.h"
#include "common/conformance/mutate.h"

static const char *kind_of(struct trial *trial, struct bytes text)
{
    const cJSON *tree = expect_object(trial, text, "An action");
    const char *kind = cJSON_GetStringValue(json_get(tree, "action"));
    EXPECT(trial, kind && forms_find(trial->ruleset->forms->actions, kind) >= 0, "kindsAreDeclared",
           "%s is of no declared kind.", text.data);
    return kind;
}

static bool find_any(void *found, const void *action)
{
    (void)action;
    *(bool *)found = true;
    return false;
}

// The list may leave out refinements of a choice, but not a whole kind that can be played.
static void check_kind_is_listed(struct trial *trial, int seat, struct bytes text)
{
    int kind = forms_find(trial->ruleset->forms->actions, kind_of(trial, text));
    bool found = false;
    ASK(&trial->referee, walk_legal, trial->state, seat, kind, find_any, &found);
    EXPECT(trial, found, "listIsComplete", "%s is legal, but none of its kind is listed.",
           text.data);
}

// As the log is replayed, and as a playout is run: from the text, with no events and no error.
static void check_same_from_text(struct trial *trial, int seat, struct bytes text,
                                 const struct outcome *outcome)
{
    union action_space parsed;
    memset(&parsed, quick_below(&trial->rng, UINT8_MAX), sizeof parsed);
    struct error error = {0};
    EXPECT(trial, referee_read_action(&trial->referee, text, &parsed, &error), "actionsRoundTrip",
           "%s does not parse: %s", text.data, error.detail);
    expect_same(trial, text, trial_action_text(trial, &parsed, seat, seat), "actionsRoundTrip",
                "An action, parsed and written for its own seat,");

    void *state = trial_copy(trial, trial->state);
    struct effects effects = {0};
    bool applied = ASK(&trial->referee, apply, state, seat, &parsed, &effects, NULL);
    EXPECT(trial,
           applied == outcome->applied && effects.revealed == outcome->revealed &&
               effects.sealed == outcome->sealed && effects.ended_turn == outcome->ended_turn &&
               bytes_equal(trial_encode(trial, state), trial_encode(trial, outcome->state)),
           "actionsRepeat", "%s does something else when it is parsed and applied unobserved.",
           text.data);
}

static void check_preview(struct trial *trial, int seat, const void *action, struct bytes text,
                          const struct outcome *outcome)
{
    struct bytes preview = trial_preview(trial, trial->state, seat, action);
    if (!outcome->applied) {
        expect_same(trial, trial_refusal_text(trial, &outcome->error), preview, "previewAgrees",
                    text.data);
        return;
    }
    EXPECT(trial, preview.size > 0 && preview.data[0] == '{', "previewAgrees",
           "%s applies, but its preview is %.*s", text.data, (int)preview.size, preview.data);
    expect_json(trial, preview, "A preview");
}

void check_events(struct trial *trial, struct bytes events)
{
    struct decoder in = {.rest = events};
    struct event event;
    while (events_next(&in, &event)) {
        for (int viewer = VIEWER_ADMIN; viewer < trial->table->seat_count; viewer++) {
            int mark = trial->scratch_used;
            struct json_writer json = {.out = trial_buffer(trial)};
            referee_write_event(&trial->referee, &event, viewer, &json);
            EXPECT(trial, json.out->size > 0 || viewer != VIEWER_ADMIN, "eventsAreTold",
                   "An event of type %d is not told even to an admin.", event.type);
            if (json.out->size > 0) {
                cJSON *tree = expect_object(trial, buffer_bytes(json.out), "An event");
                EXPECT(trial, cJSON_IsString(json_get(tree, "type")), "eventsAreTold",
                       "%s has no type.", buffer_text(json.out));
            }
            trial->scratch_used = mark;
        }
    }
    EXPECT(trial, decode_finished(&in), "eventsAreTold", "The events cannot be read back.");
}

void check_action(struct trial *trial, int seat, const void *action)
{
    int mark = trial->scratch_used;
    struct bytes text = trial_action_text(trial, action, seat, VIEWER_ADMIN);
    struct outcome outcome = trial_apply(trial, trial->state, seat, action);
    check_same_from_text(trial, seat, text, &outcome);
    check_preview(trial, seat, action, text, &outcome);
    if (outcome.applied) {
        check_kind_is_listed(trial, seat, text);
        kind_of(trial, trial_action_text(trial, action, seat, VIEWER_SPECTATOR));
        check_seats(trial, outcome.state);
        check_events(trial, outcome.events);
    } else {
        EXPECT(trial, error_status(outcome.error.kind) / 100 == 4, "refusalsExplain",
               "%s is refused as the server's fault: %s", text.data, outcome.error.detail);
    }
    check_action_keeps_secrets(trial, seat, action);
    trial->scratch_used = mark;
}

static void check_unknown_field(struct trial *trial, int seat, const cJSON *sound)
{
    cJSON *tree = trial_keep(trial, cJSON_Duplicate(sound, true));
    cJSON_AddNumberToObject(tree, "noSuchField", 1);
    union action_space action;
    struct error error = {0};
    // Only a position can say which fields a script's action has.
    bool is_taken = referee_parse_action(&trial->referee, tree, &action, &error) &&
                    ASK(&trial->referee, apply, trial_copy(trial, trial->state), seat, &action,
                        &(struct effects){0}, &error);
    EXPECT(trial, !is_taken && strstr(error.detail, "noSuchField"), "unknownFieldsAreNamed",
           "%s is not refused for its unknown field.", trial_tree_text(trial, tree).data);
}

void check_mutated_action(struct trial *trial, int seat, const void *action)
{
    int mark = trial->scratch_used;
    cJSON *sound = expect_object(trial, trial_action_text(trial, action, seat, seat), "An action");
    check_unknown_field(trial, seat, sound);

    struct bytes text =
        trial_tree_text(trial, trial_keep(trial, mutate_json(sound, trial->seen, &trial->rng)));
    union action_space mutant;
    struct error error = {0};
    if (referee_read_action(&trial->referee, text, &mutant, &error))
        check_action(trial, seat, &mutant);
    else
        expect_explained(trial, &error, text.data);
    trial->scratch_used = mark;
}
