// A game's file. What the import accepts, the verifier must accept too.
#include "common/rulesets.h"
#include "server/play/game_file.h"
#include "server/play/verifier.h"
#include "tests/fuzz/target.h"

#define ZEROS "00000000000000000000000000000000"
#define SEED "\"seed\":\"" ZEROS ZEROS "\""
#define TIME "\"2030-01-07T12:00:00Z\""

enum {
    MOVES = 3
};

struct log {
    struct buffer *out;
    int version;
};

// Leaves the entry open.
static void begin_entry(struct log *log, const char *kind, int seat)
{
    buffer_printf(log->out, "%s{\"version\":%d,\"kind\":\"%s\",\"seat\":%d,\"at\":" TIME,
                  log->version ? "}," : "", log->version + 1, kind, seat);
    log->version++;
}

static void write_moves(struct log *log, const struct rules *rules)
{
    struct referee referee = referee_begin(rules);
    struct quick_rng rng = quick_from_seed(&(struct seed){{1}});
    void *state = referee_start(&referee, &(struct seed){{0}});
    for (int i = 0; i < MOVES; i++) {
        int seat = __builtin_ctz(ASK(&referee, seats_to_move, state));
        union action_space action;
        referee_sample_action(&referee, state, seat, &rng, &action);
        ASK(&referee, apply, state, seat, &action, &(struct effects){0}, NULL);
        begin_entry(log, "action", seat);
        buffer_append_text(log->out, ",\"action\":");
        referee_write_action(&referee, &action, seat, VIEWER_ADMIN,
                             &(struct json_writer){.out = log->out});
    }
    fuzz_require_sound(&referee);
    state_free(rules->ruleset, state);
}

static void write_file(const struct ruleset *ruleset, struct buffer *out)
{
    struct buffer definition = {0};
    struct rules rules;
    struct log log = {out, 0};
    fuzz_require(rules_define(ruleset, NULL, 2, &definition, NULL), "two can play");
    fuzz_require(rules_load(&rules, ruleset, buffer_bytes(&definition), NULL), "a setup loads");
    buffer_printf(out,
                  "{\"format\":\"" GAME_FILE_FORMAT "\",\"formatVersion\":1,\"ruleset\":\"%s\","
                  "\"rulesVersion\":%d,\"name\":\"A\",\"createdAt\":" TIME "," SEED ","
                  "\"seats\":[{\"kind\":\"human\",\"name\":\"Ann\"},{\"kind\":\"bot\"}],"
                  "\"clock\":{\"bankSeconds\":60},\"options\":{},\"log\":[",
                  ruleset->id, ruleset->version);
    begin_entry(&log, "created", 0);
    begin_entry(&log, "started", 0);
    write_moves(&log, &rules);
    begin_entry(&log, "timeout", 0);
    buffer_append_text(out, ",\"policy\":\"remind\"");
    begin_entry(&log, "rewind", 0);
    buffer_append_text(out, ",\"restores\":3,\"reason\":\"B\"," SEED);
    begin_entry(&log, "resigned", 1);
    buffer_append_text(out, "}],\"setup\":");
    json_string(&(struct json_writer){.out = out}, buffer_text(&definition));
    buffer_append_char(out, '}');
    rules_free(&rules);
    buffer_free(&definition);
}

static void make_seeds(struct seeds *seeds)
{
    for (const struct ruleset *const *ruleset = rulesets_all(); *ruleset; ruleset++) {
        if (!rules_check_seat_count(*ruleset, 2, NULL))
            continue;
        struct buffer text = {0};
        struct error error = {0};
        write_file(*ruleset, &text);
        struct game_file *file = game_file_read(buffer_bytes(&text), &error);
        fuzz_require(file, error.detail);
        game_file_free(file);
        fuzz_add_seed(seeds, &text);
    }
}

static void run(struct bytes input)
{
    struct error error;
    struct verdict verdict;
    struct game_file *file = game_file_read(input, &error);
    if (!file) {
        fuzz_require_reason(&error);
        return;
    }
    fuzz_require(verify_game(file->game, file->entries, file->entry_count, &verdict),
                 verdict.cause.detail);
    fuzz_play_on(&file->game->setup->rules, file->game->state);
    game_file_free(file);
}

FUZZ_TARGET(import, make_seeds, run)
