// Prints the schemas that the games' forms give, for `openapi.py --generated`.
//
//     print_schemas [--variant ID OF]...
#include <stdio.h>

#include "common/forms.h"
#include "common/rulesets.h"

// Such a variant goes by its parent's schemas.
static bool has_its_parents_forms(const struct ruleset *ruleset, int count, char **arguments)
{
    for (int i = 1; i + 2 < count; i += 3) {
        const struct ruleset *parent = rulesets_find(arguments[i + 2]);
        if (strcmp(arguments[i + 1], ruleset->id) == 0 && parent)
            return parent->forms == ruleset->forms;
    }
    return false;
}

int main(int count, char **arguments)
{
    struct buffer text = {0};
    struct json_writer json = {.out = &text};
    json_object_begin(&json);
    for (const struct ruleset *const *each = rulesets_all(); *each; each++) {
        bool is_newest = *each == rulesets_find((*each)->id);
        if (!is_newest || (*each)->script || has_its_parents_forms(*each, count, arguments))
            continue;
        json_escaped_key(&json, (*each)->id);
        forms_write_schemas((*each)->forms, &json);
    }
    json_object_end(&json);
    bool is_printed = puts(buffer_text(&text)) >= 0 && fflush(stdout) == 0;
    buffer_free(&text);
    return !is_printed;
}
