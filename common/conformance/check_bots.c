// A bot or a hint must choose alike in two games that its seat could not tell apart.
#include <stdlib.h>

#include "common/bots/bot.h"
#include "common/conformance/checks.h"

enum {
    NODES_AFTER_A_REDEAL = 100,
    NODES_FOR_THE_SETUP = 1500, // enough to walk up to a secret
    POSITIONS_FOR_THE_SETUP = 30
};

struct position {
    const struct referee *referee;
    void *state;
};

static struct bytes bots_choices(struct trial *trial, struct position at, int seat, int64_t nodes,
                                 struct quick_rng rng)
{
    struct json_writer json = {.out = trial_buffer(trial)};
    for (enum bot_level level = BOT_RANDOM; level <= BOT_HARD; level++) {
        union action_space action;
        bot_choose(level, &(struct bot_budget){.nodes = nodes}, at.referee, at.state, seat, &rng,
                   &action);
        referee_write_action(at.referee, &action, seat, seat, &json);
    }
    return buffer_bytes(json.out);
}

static void expect_same_choices(struct trial *trial, const struct position pair[2], int seat,
                                int64_t nodes, const char *promise)
{
    struct quick_rng rng = {quick_next(&trial->rng)};
    expect_same(trial, bots_choices(trial, pair[0], seat, nodes, rng),
                bots_choices(trial, pair[1], seat, nodes, rng), promise,
                "With other secrets, what the bots play");
}

void check_bots_keep_secrets(struct trial *trial, int seat)
{
    struct position pair[] = {{&trial->referee, trial->state},
                              {&trial->referee, trial_redeal(trial, trial->state, seat_bit(seat))}};
    expect_same_choices(trial, pair, seat, NODES_AFTER_A_REDEAL, "botsKeepSecrets");
    // A secret in the worlds that they search may seldom change the choice.
    pair[0].state = trial_copy(trial, trial->state);
    for (int i = 0; i < 2; i++)
        referee_redeal(&trial->referee, pair[i].state, seat_bit(seat), &trial->seed);
    expect_same(trial, trial_encode(trial, pair[0].state), trial_encode(trial, pair[1].state),
                "botsKeepSecrets", "With other secrets, a redeal from the same seed");
}

static bool mentions(struct bytes text, const char *word)
{
    return memmem(text.data, text.size, word, strlen(word)) != NULL;
}

// Removes each innermost item of a list that has a word which only an admin is shown. True if
// `tree` has such a word outside any list.
static bool remove_secrets(cJSON *tree, struct bytes whole, struct bytes shown)
{
    bool is_secret = cJSON_IsString(tree) && mentions(whole, tree->valuestring) &&
                     !mentions(shown, tree->valuestring);
    for (cJSON *item = tree->child, *next = NULL; item; item = next) {
        next = item->next;
        if (!remove_secrets(item, whole, shown))
            continue;
        if (cJSON_IsArray(tree))
            cJSON_Delete(cJSON_DetachItemViaPointer(tree, item));
        else
            is_secret = true;
    }
    return is_secret;
}

// False if the setup has no secrets.
static bool load_without_secrets(struct trial *trial)
{
    const struct referee *bare = &trial->other_referee;
    struct bytes whole = trial_setup_view(trial, &trial->referee, VIEWER_ADMIN);
    struct bytes shown = trial_setup_view(trial, &trial->referee, VIEWER_SPECTATOR);
    if (bytes_equal(whole, shown))
        return false;
    cJSON *definition = expect_object(trial, buffer_bytes(&trial->definition), "The definition");
    remove_secrets(definition, whole, shown);
    EXPECT(trial,
           trial_load_other(trial, definition, NULL) &&
               bytes_equal(shown, trial_setup_view(trial, bare, VIEWER_SPECTATOR)) &&
               !bytes_equal(whole, trial_setup_view(trial, bare, VIEWER_ADMIN)),
           "setupSecretsAreListed", "The setup's secrets are not items that can be left out.");
    return true;
}

// One of the worlds that a bot would search. A secret in it may seldom change the choice.
static struct bytes known_world(struct trial *trial, struct position at, int seat)
{
    struct buffer *encoded = trial_buffer(trial);
    void *state = trial_copy(trial, at.state);
    struct referee known = referee_for_seat(at.referee, state, seat);
    referee_redeal(&known, state, seat_bit(seat), &trial->seed);
    referee_encode(&known, state, encoded);
    free((void *)known.setup);
    return buffer_bytes(encoded);
}

static bool look_alike(struct trial *trial, const struct position pair[2], int viewer)
{
    struct buffer *views[] = {trial_buffer(trial), trial_buffer(trial)};
    for (int i = 0; i < 2; i++)
        ASK(pair[i].referee, write_state, pair[i].state, viewer,
            &(struct json_writer){.out = views[i]});
    return bytes_equal(buffer_bytes(views[0]), buffer_bytes(views[1]));
}

// Plays the same actions in both, while the seat to move has learnt no secret. Gives how many it
// played.
static int play_side_by_side(struct trial *trial, int most)
{
    struct seed seed = quick_seed(&trial->rng);
    struct position pair[] = {{.referee = &trial->referee}, {.referee = &trial->other_referee}};
    for (int i = 0; i < 2; i++)
        pair[i].state = trial_keep_state(trial, referee_start(pair[i].referee, &seed));
    int played = 0;
    seat_set informed = 0;
    for (int mark = trial->scratch_used; played < most; played++, trial->scratch_used = mark) {
        for (int seat = 0; seat < trial->table->seat_count; seat++)
            informed |= look_alike(trial, pair, seat) ? 0 : seat_bit(seat);
        seat_set movers = trial_to_move(trial, pair[0].state) & ~informed;
        if (!movers)
            break;
        int seat = trial_pick_seat(trial, movers);
        EXPECT(trial,
               bytes_equal(known_world(trial, pair[0], seat), known_world(trial, pair[1], seat)),
               "botsKeepSetupSecrets", "What seat %d is said to know depends on a secret.", seat);
        expect_same_choices(trial, pair, seat, NODES_FOR_THE_SETUP, "botsKeepSetupSecrets");
        union action_space action = trial_sample(trial, pair[0].state, seat);
        for (int i = 0; i < 2; i++)
            ASK(pair[i].referee, apply, pair[i].state, seat, &action, &(struct effects){0}, NULL);
    }
    return played;
}

// No redeal moves what is in the setup, so the other game is one whose setup lacks its secrets.
void check_bots_keep_setup_secrets(struct trial *trial)
{
    if (!load_without_secrets(trial))
        return;
    EXPECT(trial, trial->ruleset->setup_known_to, "botsKeepSetupSecrets",
           "The setup has secrets, and the ruleset has no setup_known_to.");
    for (int left = POSITIONS_FOR_THE_SETUP; left > 0; left--)
        left -= play_side_by_side(trial, left);
    trial_free_other(trial);
}
