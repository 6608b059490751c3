// load PLAN, where the plan is a JSON object with the fields of `struct plan` in camelCase, and
// "ruleset". With "peer": true it speaks to boardgame.io.
#include <sys/resource.h>

#include "common/base/json_fields.h"
#include "common/base/json_reader.h"
#include "common/rulesets.h"
#include "tests/bench/load/load.h"

enum {
    CONNECTIONS_MAX = 20000,
    REQUESTS_MAX = 10000000
};

static int64_t read_number(const cJSON *given, const char *key, int fallback, int most)
{
    struct error error;
    int value = fallback;
    require(json_read_int(given, key, 0, most, &value, &error), error.detail);
    return value;
}

static void read_plan(const cJSON *given, struct plan *plan)
{
    const cJSON *options = json_get(given, "options");
    const cJSON *clock = json_get(given, "clock");
    const char *id = cJSON_GetStringValue(json_get(given, "ruleset"));
    const struct ruleset *ruleset = rulesets_find(id ? id : "ataxx");
    *plan = (struct plan){
        .port = read_number(given, "port", 0, UINT16_MAX),
        .second_port = read_number(given, "secondPort", 0, UINT16_MAX),
        .token = cJSON_GetStringValue(json_get(given, "token")),
        .protocol = cJSON_IsTrue(json_get(given, "peer")) ? &peer_protocol : &turnkeep_protocol,
        .options = options ? cJSON_PrintUnformatted(options) : "{}",
        .clock = clock ? cJSON_PrintUnformatted(clock) : "null",
        .has_keys = cJSON_IsTrue(json_get(given, "hasKeys")),
        .pauses = cJSON_IsTrue(json_get(given, "pauses")),
        .idles = cJSON_IsTrue(json_get(given, "idles")),
        .connections = read_number(given, "connections", 1, CONNECTIONS_MAX),
        .warm_up = read_number(given, "warmUp", 0, REQUESTS_MAX),
        .count = read_number(given, "count", 0, REQUESTS_MAX),
        .rate = read_number(given, "rate", 0, REQUESTS_MAX),
        .read_at = read_number(given, "readAt", 0, REQUESTS_MAX),
        .path = cJSON_GetStringValue(json_get(given, "path")),
    };
    require(ruleset && plan->port && plan->token && plan->connections && plan->count,
            "a plan needs a port, a token and a count, and names a known ruleset");
    struct error error;
    require(rules_make(&plan->rules, ruleset, options, SEATS, &error), error.detail);
}

int main(int argc, char **argv)
{
    static struct plan plan;
    static struct player players[CONNECTIONS_MAX];
    struct error error;
    require(argc == 2, "usage: load PLAN");
    cJSON *given = json_parse(argv[1], strlen(argv[1]), &error);
    require(given, error.detail);
    read_plan(given, &plan);
    struct rlimit files;
    getrlimit(RLIMIT_NOFILE, &files);
    setrlimit(RLIMIT_NOFILE, &(struct rlimit){files.rlim_max, files.rlim_max});
    for (int i = 0; i < plan.connections; i++) {
        players[i].number = i;
        player_prepare(&plan, &players[i]);
    }
    run(&plan, players);
    cJSON_Delete(given);
    return 0;
}
