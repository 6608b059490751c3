// POST /games.
#include <sodium.h>
#include <stdio.h>

#include "common/options.h"
#include "common/rulesets.h"
#include "server/api/call/audit.h"
#include "server/api/call/names.h"
#include "server/api/call/rate_limits.h"
#include "server/api/games/game_access.h"
#include "server/api/routes.h"
#include "server/api/tables/saved_map_setup.h"
#include "server/api/tables/seat_plans.h"
#include "server/play/clock_json.h"
#include "server/play/setup_cache.h"
#include "server/play/tables.h"

struct new_game {
    struct seat_plans seats;
    const struct ruleset *ruleset;
    struct table table;
    struct stored_setup stored_setup;
};

static bool read_seed(struct call *call, struct seed *seed)
{
    const cJSON *given = json_get(call->body, "seed");
    char number[32];
    if (!given) {
        randombytes_buf(seed, sizeof *seed);
        return true;
    }
    if (!call->user.admin)
        return call_fail(call, ERROR_NOT_ADMIN, "Only an admin may choose a game's seed.");
    if (!cJSON_IsString(given) && !cJSON_IsNumber(given))
        return call_fail(call, ERROR_INVALID_FIELD, "\"seed\" must be a string or a number.");
    audit_begin(call, "chooseSeed");
    snprintf(number, sizeof number, "%.17g", given->valuedouble);
    const char *text = cJSON_IsString(given) ? given->valuestring : number;
    // In the form that an admin is shown, it is the seed itself.
    if (strlen(text) != 2 * sizeof *seed ||
        sodium_hex2bin(seed->bytes, sizeof *seed, text, strlen(text), NULL, NULL, NULL) != 0)
        *seed = seed_from_text(text);
    return true;
}

static bool read_terms(struct call *call, struct table *table)
{
    static const char *const visibilities[] = {"public", "private", NULL};
    const cJSON *body = call->body;
    const char *name = NULL;
    int visibility = 0;
    table->rated = true;
    if (!call_read_line(call, body, "name", TITLE_LENGTH_MAX, &name) ||
        !json_read_choice(body, "visibility", visibilities, &visibility, &call->error) ||
        !json_read_bool(body, "shuffleSeats", &table->shuffle_seats, &call->error) ||
        !json_read_bool(body, "rated", &table->rated, &call->error))
        return false;
    TEXT_COPY(table->name, name);
    table->is_private = visibility == 1;
    return clock_read(json_get(body, "clock"), &table->clock, &call->error) &&
           read_seed(call, &table->seed);
}

static bool read_ruleset_and_seats(struct call *call, struct new_game *plan)
{
    const char *id = NULL;
    const cJSON *seats = NULL;
    if (!json_require_string(call->body, "ruleset", &id, &call->error) ||
        !json_require_array(call->body, "seats", &seats, &call->error))
        return false;
    plan->ruleset = rulesets_find(id);
    if (!plan->ruleset)
        return error_refuse(&call->error, "unknownRuleset",
                            "There is no ruleset \"%.60s\". GET /api/v1/rulesets lists them.", id);
    return rules_check_seat_count(plan->ruleset, cJSON_GetArraySize(seats), &call->error) &&
           seat_plans_read_list(call, seats, &plan->seats);
}

static bool decide(struct call *call, struct draft *draft)
{
    struct new_game *plan = call->data;
    plan->table.seat_count = plan->seats.count;
    memcpy(plan->table.seats, plan->seats.seats, sizeof plan->table.seats);
    draft->commit.setup = &plan->stored_setup;
    if (options_are_home_made(plan->ruleset, json_get(call->body, "options")))
        draft->commit.setup_bytes_max =
            call_quota(call, call->api->settings->limits_setup_megabytes_per_user << 20);
    return table_open(draft, &plan->table, call->setup, &call->error);
}

static bool reply(struct call *call)
{
    return call_reply_game(call, 201);
}

static bool create(struct call *call)
{
    return call_create_game(call, NULL, 201, decide, reply);
}

// Such a setup is small enough to load on the loop.
static bool load_built_in_setup(struct call *call)
{
    struct new_game *plan = call->data;
    struct setup_cache *cache = play_setups(call->api->play);
    call->setup = setup_cache_find(cache, plan->stored_setup.id);
    struct setup *made =
        call->setup ? NULL : setup_make(plan->ruleset, &plan->stored_setup, &call->error);
    if (made)
        call->setup = setup_cache_add(cache, made, call->user.id, &call->error);
    return call->setup != NULL;
}

static bool define_setup(struct call *call)
{
    struct new_game *plan = call->data;
    const cJSON *options = json_get(call->body, "options");
    if (!rules_check_new_table(plan->ruleset, options, plan->seats.count, &call->error))
        return false;
    if (options_are_home_made(plan->ruleset, options))
        plan->table.rated = false;
    if (options_own_map(plan->ruleset, options))
        return call_define_on_saved_map(call, (struct setup_request){plan->ruleset, options,
                                                                     plan->seats.count,
                                                                     &plan->stored_setup, create});
    return setups_describe_built_in(&call->api->memo, plan->ruleset, options, plan->seats.count,
                                    &plan->stored_setup, &call->arena, &call->error) &&
           load_built_in_setup(call) && create(call);
}

static bool post_game(struct call *call)
{
    struct new_game *plan = CALL_DATA(call, struct new_game);
    return read_ruleset_and_seats(call, plan) && read_terms(call, &plan->table) &&
           rate_limit_new_game(call) && seat_plans_resolve(call, define_setup);
}

const struct route new_game_routes[] = {
    {"POST", "/games", ACCESS_USER, post_game,
     .fields = FIELDS("ruleset", "seats", "name", "visibility", "options", "shuffleSeats", "rated",
                      "clock", "seed")},
    {0},
};
