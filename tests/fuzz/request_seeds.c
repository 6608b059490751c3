// A first request for each operation of the API's description.
#include <ctype.h>

#include "common/base/assets.h"
#include "common/base/json_fields.h"
#include "common/base/json_reader.h"
#include "server/runtime/text.h"
#include "tests/fuzz/request.h"

extern const struct asset_set openapi_assets;

#define HEAD " HTTP/1.1\r\nHost: a\r\nAuthorization: Bearer "
#define POST(path, headers, body) \
    "POST /api/v1" path HEAD "$T\r\n" headers "Content-Length: $L\r\n\r\n" body

static const char *const written[] = {
    POST("/games", "Idempotency-Key: k\r\n",
         "{\"ruleset\":\"bids\",\"name\":\"N\",\"visibility\":\"private\",\"seats\":"
         "[{\"kind\":\"me\"},{\"kind\":\"invite\"},{\"kind\":\"bot\",\"level\":\"random\"}],"
         "\"options\":{\"cards\":5},"
         "\"clock\":{\"perTurnSeconds\":60,\"onTimeout\":\"pass\"}}"),
    POST("/games/$G/actions?seat=0&dryRun=false", "If-Match: \"1.2.0\"\r\n",
         "{\"action\":\"bid\",\"card\":6,\"player\":\"fuzz\"}"),
    POST("/maps", "Expect: 100-continue\r\n", "key,name,resource,strength\na,A,food,2\n"),
    "POST /api/v1/games/$G/chat" HEAD "$T\r\nTransfer-Encoding: chunked\r\n\r\n"
    "c;x=y\r\n{\"text\":\"a\"}\r\n0\r\nTrailer: b\r\n\r\n",
    "GET /api/v1/games/$G/events?after=0" HEAD "$T\r\nLast-Event-ID: 1\r\n\r\n",
    "GET /api/v1/games?status=open&limit=1&cursor=1.a&ruleset=%67oofspiel" HEAD "$T\r\n\r\n",
    "GET /api/v1/games/$G?version=1&after=1&wait=1 HTTP/1.0\r\nCookie: a=b; turnkeep=$T\r\n\r\n",
    "HEAD http://a/app/main.js HTTP/1.1\r\nHost: a\r\nAccept-Encoding: br, gzip;q=0.5\r\n"
    "If-None-Match: W/\"a\", *\r\nX-Forwarded-For: 192.0.2.1, 2001:db8::1\r\n\r\n",
    "OPTIONS /api/v1/me HTTP/1.1\r\nHost: a\r\nOrigin: https://b\r\n"
    "Access-Control-Request-Method: PUT\r\n\r\n",
};

static void write_example(const cJSON *schema, struct json_writer *json)
{
    const char *type = cJSON_GetStringValue(json_get(schema, "type"));
    const cJSON *properties = json_get(schema, "properties");
    const cJSON *choices = json_get(schema, "enum");
    if (properties) {
        json_object_begin(json);
        for (const cJSON *property = properties->child; property; property = property->next) {
            json_key(json, property->string);
            write_example(property, json);
        }
        json_object_end(json);
    } else if (choices) {
        json_tree(json, choices->child);
    } else if (type && text_equal(type, "integer")) {
        json_int(json, 1);
    } else if (type && text_equal(type, "boolean")) {
        json_bool(json, true);
    } else {
        json_string(json, "some words");
    }
}

static void append_path(struct buffer *input, const char *template, const char *game)
{
    for (const char *at = template; *at; at++) {
        if (*at != '{') {
            buffer_append_char(input, *at);
            continue;
        }
        bool is_game = strncmp(at, "{id}", strlen("{id}")) == 0 && strstr(template, "/games/");
        buffer_append_text(input, is_game ? game : strstr(template, "/users/") ? "$U" : "1");
        at = strchr(at, '}');
    }
}

static void add_operation(struct seeds *seeds, const char *template, const cJSON *operation,
                          const char *game)
{
    struct buffer input = {0};
    for (const char *letter = operation->string; *letter; letter++)
        buffer_append_char(&input, (char)toupper(*letter));
    buffer_append_char(&input, ' ');
    append_path(&input, template, game);
    buffer_printf(&input, HEAD "%s\r\nContent-Length: $L\r\n\r\n",
                  strstr(template, "/admin/") ? "$A" : "$T");
    const cJSON *body = json_get(operation, "requestBody");
    if (body)
        write_example(json_get(json_get(body, "content")->child, "schema"),
                      &(struct json_writer){.out = &input});
    fuzz_add_seed(seeds, &input);
}

void request_make_seeds(struct seeds *seeds)
{
    struct bytes text = openapi_assets.assets[0].content;
    cJSON *description = json_parse(text.data, text.size, NULL);
    for (const cJSON *path = json_get(description, "paths")->child; path; path = path->next) {
        for (const cJSON *operation = path->child; operation; operation = operation->next) {
            add_operation(seeds, path->string, operation, "$G");
            if (strstr(path->string, "/games/{id}"))
                add_operation(seeds, path->string, operation, "$O");
        }
    }
    cJSON_Delete(description);
    for (size_t i = 0; i < COUNT_OF(written); i++)
        seeds->add(seeds, text_bytes(written[i]));
}
