#include "server/cli/setting_flags.h"

#include <unistd.h>

#include "server/runtime/log.h"

static bool read_flag(const struct arguments *arguments, struct settings *settings,
                      const char *section, const char *flag, struct error *error)
{
    const char *value = arguments_get(arguments, flag);
    return !value || settings_set(settings, section, flag, value, error);
}

bool setting_flags_read(const struct arguments *arguments, struct settings *settings)
{
    const char *file = arguments_get(arguments, "config");
    struct error error;
    settings_init(settings);
    if ((!file || settings_read_file(settings, file, &error)) &&
        settings_read_environment(settings, environ, &error) &&
        read_flag(arguments, settings, "server", "listen", &error) &&
        read_flag(arguments, settings, "store", "db", &error) && settings_check(settings, &error))
        return true;
    log_line("%s", error.detail);
    return false;
}
