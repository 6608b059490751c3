#include "server/api/accounts/user_agents.h"

#include <string.h>

struct mark {
    const char *text;
    const char *name;
};

// A browser also names those that it descends from, so the first match counts.
static const struct mark browsers[] = {
    {"Edg", "Edge"},         {"OPR/", "Opera"},     {"SamsungBrowser/", "Samsung Internet"},
    {"Firefox/", "Firefox"}, {"FxiOS/", "Firefox"}, {"Chrome/", "Chrome"},
    {"CriOS/", "Chrome"},    {"Safari/", "Safari"}, {0},
};

static const struct mark platforms[] = {
    {"iPhone", "iPhone"},   {"iPad", "iPad"},     {"Android", "Android"}, {"CrOS", "ChromeOS"},
    {"Windows", "Windows"}, {"Macintosh", "Mac"}, {"Linux", "Linux"},     {0},
};

static const char *find_name(const struct mark *marks, const char *header)
{
    while (marks->text && !strstr(header, marks->text))
        marks++;
    return marks->name;
}

struct device_kind user_agent_read(const char *header)
{
    if (!header)
        return (struct device_kind){0};
    return (struct device_kind){find_name(browsers, header), find_name(platforms, header)};
}
