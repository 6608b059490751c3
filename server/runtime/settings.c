#include "server/runtime/settings.h"

#include <fnmatch.h>
#include <inttypes.h>
#include <strings.h>

#include "common/base/memory.h"
#include "server/runtime/text.h"

enum setting_type {
    SETTING_TEXT,
    SETTING_SWITCH,
    SETTING_NUMBER
};

static const struct setting {
    const char *section;
    const char *key;
    const char *fallback;
    enum setting_type type;
    size_t offset;
    int64_t min;
    int64_t max;
} declared[] = {
#define ROW(type, section, key, fallback, min, max) \
    {#section, #key, fallback, type, offsetof(struct settings, section##_##key), min, max},
#define TEXT_ROW(...) ROW(SETTING_TEXT, __VA_ARGS__, 0, 0)
#define SWITCH_ROW(...) ROW(SETTING_SWITCH, __VA_ARGS__, 0, 0)
#define NUMBER_ROW(...) ROW(SETTING_NUMBER, __VA_ARGS__)
    SETTINGS_LIST(TEXT_ROW, SWITCH_ROW, NUMBER_ROW)};

static bool parse_switch(const char *text, bool *value)
{
    static const char *const words[] = {"off", "on", "no", "yes", "false", "true", "0", "1"};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (strcasecmp(text, words[i]) == 0) {
            *value = i % 2;
            return true;
        }
    }
    return false;
}

static bool assign(struct settings *settings, const struct setting *setting, const char *value,
                   struct error *error)
{
    void *field = (char *)settings + setting->offset;
    if (setting->type == SETTING_SWITCH)
        return parse_switch(value, field) ||
               error_set(error, ERROR_INVALID_FIELD, "[%s] %s must be on or off, not \"%s\".",
                         setting->section, setting->key, value);
    if (setting->type == SETTING_NUMBER)
        return text_to_int(value, setting->min, setting->max, field) ||
               error_set(error, ERROR_INVALID_FIELD,
                         "[%s] %s must be a whole number from %" PRId64 " to %" PRId64
                         ", not \"%s\".",
                         setting->section, setting->key, setting->min, setting->max, value);
    *(const char **)field = arena_copy_text(&settings->arena, value);
    return true;
}

void settings_init(struct settings *settings)
{
    *settings = (struct settings){0};
    for (size_t i = 0; i < COUNT_OF(declared); i++)
        assign(settings, &declared[i], declared[i].fallback, NULL);
}

void settings_free(struct settings *settings)
{
    arena_free(&settings->arena);
}

bool settings_set(struct settings *settings, const char *section, const char *key,
                  const char *value, struct error *error)
{
    for (size_t i = 0; i < COUNT_OF(declared); i++) {
        if (strcasecmp(declared[i].section, section) == 0 && strcasecmp(declared[i].key, key) == 0)
            return assign(settings, &declared[i], value, error);
    }
    return error_set(error, ERROR_UNKNOWN_FIELD, "There is no setting [%s] %s.", section, key);
}

// Kubernetes tells every container of every service, in variables that begin with the service's
// name. So one called turnkeep-db gives TURNKEEP_DB_SERVICE_HOST, among others.
static bool is_from_kubernetes(const char *name, const char *value)
{
    static const char *const patterns[] = {"*_SERVICE_HOST", "*_SERVICE_PORT", "*_SERVICE_PORT_*",
                                           "*_PORT_[0-9]*"};
    for (size_t i = 0; i < COUNT_OF(patterns); i++) {
        if (fnmatch(patterns[i], name, 0) == 0)
            return true;
    }
    return fnmatch("*_PORT", name, 0) == 0 && strstr(value, "://");
}

static bool read_variable(struct settings *settings, char *name, struct error *error)
{
    char *value = strchr(name, '=');
    if (!value)
        return true;
    *value++ = '\0';
    char section[64];
    TEXT_COPY(section, strchr(name, '_') + 1);
    char *key = strchr(section, '_');
    if (!key || is_from_kubernetes(name, value))
        return true;
    *key++ = '\0';
    return settings_set(settings, section, key, value, error) ||
           error_set(error, error->kind, "%s: %s", name, error->detail);
}

bool settings_read_environment(struct settings *settings, char *const *environment,
                               struct error *error)
{
    static const char prefix[] = "TURNKEEP_";
    bool valid = true;
    for (; *environment && valid; environment++) {
        if (strncmp(*environment, prefix, strlen(prefix)) != 0)
            continue;
        char *variable = memory_copy_text(*environment);
        valid = read_variable(settings, variable, error);
        free(variable);
    }
    return valid;
}

// As a browser sends it: a scheme and a host, with no slash after.
static bool tidy_origin(char *url, const char *setting, struct error *error)
{
    bool has_scheme = strncmp(url, "http://", 7) == 0 || strncmp(url, "https://", 8) == 0;
    char *host = has_scheme ? strstr(url, "//") + 2 : NULL;
    char *path = host ? host + strcspn(host, "/?# ") : NULL;
    if (!host || path == host || (*path && !text_equal(path, "/")))
        return error_set(error, ERROR_INVALID_FIELD,
                         "[server] %s takes a scheme and a host with no path, such as "
                         "https://games.example.org, not \"%s\".",
                         setting, url);
    *path = '\0';
    return true;
}

static bool tidy_origins(struct settings *settings, struct error *error)
{
    char *rest = (char *)arena_copy_text(&settings->arena, settings->server_cors_origins);
    struct buffer list = {0};
    bool valid = true;
    for (char *origin; valid && (origin = strsep(&rest, ", \t"));) {
        // An app's own scheme, such as capacitor://localhost, is taken as it is.
        bool is_web = strncmp(origin, "http", 4) == 0 || !strstr(origin, "://");
        valid = !*origin || text_equal(origin, "*") || !is_web ||
                tidy_origin(origin, "cors_origins", error);
        buffer_printf(&list, "%s ", origin);
    }
    settings->server_cors_origins = arena_copy(&settings->arena, buffer_bytes(&list)).data;
    buffer_free(&list);
    return valid;
}

static bool read_proxies(struct settings *settings, struct error *error)
{
    char *rest = (char *)arena_copy_text(&settings->arena, settings->server_trusted_proxies);
    settings->proxies = arena_alloc(&settings->arena, strlen(rest) * sizeof *settings->proxies);
    settings->proxy_count = 0;
    for (const char *word; (word = strsep(&rest, ", \t"));) {
        if (*word && !network_parse(word, &settings->proxies[settings->proxy_count++]))
            return error_set(error, ERROR_INVALID_FIELD,
                             "[server] trusted_proxies takes addresses and ranges, such as "
                             "127.0.0.1 or 10.0.0.0/8, not \"%s\".",
                             word);
    }
    return true;
}

bool settings_log_as_json(const struct settings *settings)
{
    return strcasecmp(settings->log_format, "json") == 0;
}

bool settings_check(struct settings *settings, struct error *error)
{
    char *url = (char *)arena_copy_text(&settings->arena, settings->server_public_url);
    settings->server_public_url = url;
    if (!settings->store_db[0])
        return error_set(error, ERROR_INVALID_FIELD, "[store] db must name a file or a URL.");
    const char *registration = settings->accounts_registration;
    if (!registration[0] || !text_lists("open invite closed", registration))
        return error_set(error, ERROR_INVALID_FIELD,
                         "[accounts] registration must be open, invite or closed, not \"%s\".",
                         registration);
    if (settings->metrics_token[0] && text_equal(settings->metrics_token, settings->admin_token))
        return error_set(error, ERROR_INVALID_FIELD,
                         "[metrics] token must differ from [admin] token, which sees every hand.");
    if (!settings_log_as_json(settings) && strcasecmp(settings->log_format, "text") != 0)
        return error_set(error, ERROR_INVALID_FIELD,
                         "[log] format must be text or json, not \"%s\".", settings->log_format);
    return (!*url || tidy_origin(url, "public_url", error)) && read_proxies(settings, error) &&
           tidy_origins(settings, error);
}
