// The server's tables of routes and the API's description say the same.
#include <ctype.h>

#include "common/base/assets.h"
#include "common/base/json_reader.h"
#include "server/api/routes.h"
#include "tests/unit/support/test.h"

#define PREFIX "/api/v1"

extern const struct asset_set openapi_assets;

static cJSON *read_description(void)
{
    struct bytes text = openapi_assets.assets[0].content;
    return json_parse(text.data, text.size, NULL);
}

static const char *text_of(const cJSON *object, const char *key)
{
    return cJSON_GetStringValue(json_get(object, key));
}

static const cJSON *follow(const cJSON *description, const char *section, const cJSON *item)
{
    const char *ref = text_of(item, "$ref");
    const cJSON *shared = json_get(json_get(description, "components"), section);
    return ref ? json_get(shared, strrchr(ref, '/') + 1) : item;
}

// Each set of names is the keys of an object, which this frees.
static void assert_same(const struct route *route, const char *what, cJSON *taken, cJSON *described)
{
    ck_assert_msg(cJSON_Compare(taken, described, true), "%s %s takes the %s %s, not %s",
                  route->method, route->path, what, cJSON_PrintUnformatted(taken),
                  cJSON_PrintUnformatted(described));
    cJSON_Delete(taken);
    cJSON_Delete(described);
}

static void check_query(const cJSON *description, const cJSON *operation, const struct route *route)
{
    cJSON *taken = cJSON_CreateObject(), *described = cJSON_CreateObject();
    char names[256];
    snprintf(names, sizeof names, "%s %s", route->query ? route->query : "",
             route->access >= ACCESS_GAME_VIEWER ? "seat invite" : "");
    for (char *name = strtok(names, " "); name; name = strtok(NULL, " "))
        cJSON_AddTrueToObject(taken, name);
    for (const cJSON *it = json_get(operation, "parameters")->child; it; it = it->next) {
        const cJSON *parameter = follow(description, "parameters", it);
        if (text_equal(text_of(parameter, "in"), "query"))
            cJSON_AddTrueToObject(described, text_of(parameter, "name"));
    }
    assert_same(route, "query", taken, described);
}

static void check_body(const cJSON *description, const cJSON *operation, const struct route *route)
{
    const cJSON *content = json_get(json_get(operation, "requestBody"), "content");
    if (route->checks_own_body || route->upload_max) {
        ck_assert_msg(content, "%s %s takes a body", route->method, route->path);
        return;
    }
    cJSON *taken = cJSON_CreateObject(), *described = cJSON_CreateObject();
    for (const char *const *field = route->fields; field && *field; field++)
        cJSON_AddTrueToObject(taken, *field);
    if (content) {
        const cJSON *schema = follow(description, "schemas", json_get(content->child, "schema"));
        for (const cJSON *it = json_get(schema, "properties")->child; it; it = it->next)
            cJSON_AddTrueToObject(described, it->string);
    }
    assert_same(route, "fields", taken, described);
}

static const struct route *find_route(const char *path, const cJSON *operation)
{
    char method[8] = "";
    for (int i = 0; operation->string[i]; i++)
        method[i] = (char)toupper(operation->string[i]);
    const struct route *route = routes_find(method, path);
    ck_assert_msg(route && text_equal(route->path, path), "No route is %s %s", method, path);
    return route;
}

TEST(each_operation_is_a_route_with_the_same_query_and_fields)
{
    cJSON *description = read_description();
    for (const cJSON *path = json_get(description, "paths")->child; path; path = path->next) {
        // The others are the site's, which has no table.
        if (!strstr(path->string, PREFIX) || text_equal(path->string, PREFIX "/openapi.json"))
            continue;
        for (const cJSON *operation = path->child; operation; operation = operation->next) {
            const struct route *route = find_route(path->string + strlen(PREFIX), operation);
            check_query(description, operation, route);
            check_body(description, operation, route);
        }
    }
    cJSON_Delete(description);
}

TEST(each_route_is_an_operation)
{
    struct buffer text = {0};
    struct json_writer json = {.out = &text};
    json_array_begin(&json);
    routes_write(&json);
    json_array_end(&json);
    cJSON *routes = cJSON_Parse(buffer_text(&text)), *description = read_description();
    ck_assert_ptr_nonnull(routes->child);
    for (const cJSON *route = routes->child; route; route = route->next) {
        char path[128];
        snprintf(path, sizeof path, PREFIX "%s", text_of(route, "path"));
        // This look-up ignores case.
        const cJSON *operations = json_get(json_get(description, "paths"), path);
        ck_assert_msg(cJSON_GetObjectItem(operations, text_of(route, "method")),
                      "%s %s is not described", text_of(route, "method"), path);
    }
    cJSON_Delete(routes);
    cJSON_Delete(description);
    buffer_free(&text);
}
