// All that is wrong with a map, each with where to mark it. A zeroed list is empty.
#pragma once

#include "common/base/error.h"
#include "common/base/json_writer.h"
#include "common/board/board.h"

enum {
    PROBLEMS_LISTED_MAX = 200
};

enum severity {
    SEVERITY_ERROR,
    SEVERITY_WARNING
};

// "error", "warning"
extern const char *const severity_keys[];

// Where a problem is. Any part may be left zero.
struct problem_site {
    int row; // of a spreadsheet, from 1
    int column;
    const char *kind; // a literal: "cell", "border", "node", "province" or "shape"
    const char *id;   // NULL for a border or node, which has an index
    int index;
};

#define NO_SITE ((struct problem_site){0})

struct problem {
    enum severity severity;
    char *message;
    struct problem_site site;
};

struct problems {
    struct problem *items;
    int count;       // at most PROBLEMS_LISTED_MAX
    int error_count; // these two also count those not listed
    int warning_count;
};

__attribute__((format(printf, 4, 5))) void problems_add(struct problems *problems,
                                                        enum severity severity,
                                                        struct problem_site site,
                                                        const char *format, ...);
// Gives false, so that a guard is one line.
#define problems_error(problems, ...) \
    (problems_add(problems, SEVERITY_ERROR, __VA_ARGS__), error_false())
#define problems_warn(problems, ...) problems_add(problems, SEVERITY_WARNING, __VA_ARGS__)
void problems_free(struct problems *problems);

struct problem_site problem_site_on(const struct board *board, struct board_place place);
// By row and column, and otherwise as they were found.
void problems_sort(struct problems *problems);

// An array of {"severity", "message", "row", "column", "place": {"kind", "id"}}, with nulls.
void problems_write(const struct problems *problems, struct json_writer *json);
// "Row 18, column 10 (J): There is no ..."
void problem_describe(const struct problem *problem, struct buffer *out);
// True if there is no error. Else ERROR_INVALID_FIELD, with the first and how many more there are.
bool problems_pass(const struct problems *problems, struct error *error);
