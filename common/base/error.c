#include "common/base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "common/base/utf8.h"

static const struct {
    const char *code;
    int status;
} kinds[] = {[ERROR_NONE] = {"none", 200},
#define X(name, code, status) [ERROR_##name] = {code, status},
             ERROR_LIST(X)
#undef X
};

__attribute__((format(printf, 2, 0))) static void
format_detail(struct error *error, const char *format, va_list arguments)
{
    // Through a copy, since an argument may be the detail that is being replaced.
    char detail[ERROR_DETAIL_SIZE];
    vsnprintf(detail, sizeof detail, format, arguments);
    utf8_mend(detail);
    memcpy(error->detail, detail, strlen(detail) + 1);
    error->field = (struct error_field){0};
}

void error_recode(struct error *error, const char *code)
{
    size_t length = strnlen(code, sizeof error->code - 1);
    memmove(error->code, code, length);
    error->code[length] = '\0';
    utf8_mend(error->code);
}

void error_format(struct error *error, enum error_kind kind, const char *format, ...)
{
    if (!error)
        return;
    error->kind = kind;
    error_recode(error, kinds[kind].code);
    va_list arguments;
    va_start(arguments, format);
    format_detail(error, format, arguments);
    va_end(arguments);
}

void error_format_refusal(struct error *error, const char *code, const char *format, ...)
{
    if (!error)
        return;
    error->kind = ERROR_AGAINST_RULES;
    error_recode(error, code);
    va_list arguments;
    va_start(arguments, format);
    format_detail(error, format, arguments);
    va_end(arguments);
}

static bool blame(struct error *error, const char *path, struct error_field field)
{
    // A part of a path would name another field.
    if (error && strlen(path) < sizeof field.path) {
        memcpy(field.path, path, strlen(path) + 1);
        error->field = field;
    }
    return false;
}

bool error_blame(struct error *error, const char *path)
{
    return blame(error, path, (struct error_field){0});
}

bool error_blame_choice(struct error *error, const char *path)
{
    return blame(error, path, (struct error_field){.fault = FIELD_UNKNOWN_CHOICE});
}

bool error_blame_range(struct error *error, const char *path, int min, int max)
{
    return blame(error, path,
                 (struct error_field){.fault = FIELD_OUT_OF_RANGE, .min = min, .max = max});
}

bool error_within(struct error *error, const char *parent)
{
    if (!error || !error->field.path[0])
        return false;
    char path[2 * ERROR_FIELD_SIZE];
    snprintf(path, sizeof path, "%s.%s", parent, error->field.path);
    return blame(error, path, error->field);
}

int error_status(enum error_kind kind)
{
    return kinds[kind].status;
}
