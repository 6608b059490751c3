#include "server/api/call/names.h"

#include <stdio.h>

#include "common/bots/bot.h"
#include "server/runtime/lines.h"
#include "server/runtime/looks.h"

const char *call_compose(struct call *call, const char *text)
{
    return line_compose(&call->arena, text);
}

const char *call_name_key(struct call *call, const char *text)
{
    return line_key(&call->arena, text);
}

bool call_read_line(struct call *call, const cJSON *object, const char *field, int length_max,
                    const char **line)
{
    const char *text = "";
    return json_read_string(object, field, &text, &call->error) &&
           call_tidy_line(call, text, field, length_max, line);
}

bool call_tidy_line(struct call *call, const char *text, const char *field, int length_max,
                    const char **line)
{
    return line_tidy(&call->arena, text, field, length_max, line, &call->error);
}

bool call_require_line(struct call *call, const char *field, int length_max, const char **line)
{
    return json_require(call->body, field, &call->error) &&
           call_read_line(call, call->body, field, length_max, line) &&
           (*line || error_invalid(&call->error, field, "\"%s\" must not be blank.", field));
}

static bool is_reserved(struct arena *arena, struct looks looks)
{
    for (const char *const *level = bot_levels; *level; level++) {
        char bot[32];
        snprintf(bot, sizeof bot, "%s bot", *level);
        if (looks_alike(looks, looks_of(arena, bot)))
            return true;
    }
    return looks_alike(looks, looks_of(arena, DELETED_NAME));
}

static bool read_name(struct arena *arena, const char *text, const char *field, int length_max,
                      struct name *name, struct error *error)
{
    if (!line_tidy(arena, text, field, length_max, &name->shown, error))
        return false;
    struct looks looks = looks_of(arena, name->shown ? name->shown : "");
    if (!looks.typed[0])
        return error_invalid(error, field, "A name needs at least one visible character.");
    name->key = line_key(arena, name->shown);
    return !is_reserved(arena, looks) ||
           error_set_at(error, field, ERROR_NAME_TAKEN, "The name %s is reserved. Choose another.",
                        name->shown);
}

bool name_read(struct arena *arena, const char *text, struct name *name, struct error *error)
{
    return read_name(arena, text, "name", NAME_LENGTH_MAX, name, error);
}

bool call_read_nickname(struct call *call, const cJSON *object, struct seat *seat)
{
    const char *text = NULL;
    struct name name = {0};
    if (!json_read_string(object, "nickname", &text, &call->error) ||
        (text &&
         !read_name(&call->arena, text, "nickname", NICKNAME_LENGTH_MAX, &name, &call->error)))
        return false;
    TEXT_COPY(seat->nickname, name.shown);
    return true;
}

bool call_require_name(struct call *call, struct name *name)
{
    const char *text = NULL;
    return json_require_string(call->body, "name", &text, &call->error) &&
           name_read(&call->arena, text, name, &call->error);
}
