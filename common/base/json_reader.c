#include "common/base/json_reader.h"

#include <assert.h>
#include <ctype.h>
#include <math.h>

#include "common/base/buffer.h"
#include "common/base/memory.h"
#include "common/base/utf8.h"

struct scanner {
    const char *start;
    const char *at;
    const char *end;
    struct buffer key_starts; // a `const char *` for each key, in the order of the text
    size_t keys_checked;
    struct error *error;
};

static bool fail(const struct scanner *scanner, const char *problem)
{
    int line = 1;
    int column = 1;
    for (const char *at = scanner->start; at < scanner->at; at++) {
        line += *at == '\n';
        column = *at == '\n' ? 1 : column + (((unsigned char)*at & 0xC0) != 0x80);
    }
    return error_set(scanner->error, ERROR_MALFORMED_JSON,
                     "Invalid JSON at line %d, column %d: %s.", line, column, problem);
}

// For a fault that is found at the end of a token, but is best shown at its start.
static bool fail_at(struct scanner *scanner, const char *place, const char *problem)
{
    scanner->at = place;
    return fail(scanner, problem);
}

static int peek(const struct scanner *scanner)
{
    return scanner->at < scanner->end ? (unsigned char)*scanner->at : -1;
}

static bool take(struct scanner *scanner, const char *word)
{
    size_t length = strlen(word);
    if ((size_t)(scanner->end - scanner->at) < length || memcmp(scanner->at, word, length) != 0)
        return false;
    scanner->at += length;
    return true;
}

static void skip_space(struct scanner *scanner)
{
    for (int next = peek(scanner); next == ' ' || next == '\n' || next == '\r' || next == '\t';
         next = peek(scanner))
        scanner->at++;
}

static bool take_digits(struct scanner *scanner)
{
    const char *first = scanner->at;
    while (isdigit(peek(scanner)))
        scanner->at++;
    return scanner->at > first;
}

static bool scan_number(struct scanner *scanner)
{
    const char *first = scanner->at;
    take(scanner, "-");
    if (take(scanner, "0")) {
        if (isdigit(peek(scanner)))
            return fail_at(scanner, first, "a number may not start with 0");
    } else if (!take_digits(scanner)) {
        return fail(scanner, "expected a digit");
    }
    if (take(scanner, ".") && !take_digits(scanner))
        return fail(scanner, "expected a digit after the point");
    bool has_exponent = take(scanner, "e") || take(scanner, "E");
    if (has_exponent) {
        if (!take(scanner, "+"))
            take(scanner, "-");
        if (!take_digits(scanner))
            return fail(scanner, "expected a digit in the exponent");
    }
    size_t length = (size_t)(scanner->at - first);
    if (length > JSON_NUMBER_LENGTH_MAX)
        return fail_at(scanner, first, "the number has too many digits");
    if (!has_exponent)
        return true;
    char text[JSON_NUMBER_LENGTH_MAX + 1] = {0};
    memcpy(text, first, length);
    return isfinite(strtod(text, NULL)) || fail_at(scanner, first, "the number is too large");
}

// The four hex digits after \u, or -1.
static long take_code_unit(struct scanner *scanner)
{
    char digits[5] = {0};
    for (int i = 0; i < 4; i++) {
        if (!isxdigit(peek(scanner)))
            return -1;
        digits[i] = *scanner->at++;
    }
    return strtol(digits, NULL, 16);
}

static bool scan_escape(struct scanner *scanner)
{
    const char *backslash = scanner->at - 1;
    if (peek(scanner) > 0 && strchr("\"\\/bfnrt", peek(scanner))) {
        scanner->at++;
        return true;
    }
    if (!take(scanner, "u"))
        return fail_at(scanner, backslash, "unknown escape; write a backslash as \\\\");
    long unit = take_code_unit(scanner);
    if (unit < 0)
        return fail_at(scanner, backslash, "\\u needs four hex digits");
    if (unit == 0)
        return fail_at(scanner, backslash, "a string may not hold \\u0000");
    if (unit < 0xD800 || unit > 0xDFFF)
        return true;
    long low = unit < 0xDC00 && take(scanner, "\\u") ? take_code_unit(scanner) : -1;
    return (low >= 0xDC00 && low <= 0xDFFF) ||
           fail_at(scanner, backslash, "half of a surrogate pair");
}

static bool scan_string(struct scanner *scanner)
{
    scanner->at++;
    while (!take(scanner, "\"")) {
        int next = peek(scanner);
        if (next < 0)
            return fail(scanner, "the string is not closed");
        if (next < 0x20)
            return fail(scanner, "a control character in a string must be escaped");
        size_t size = next < 0x80
                          ? 1
                          : utf8_character_size(scanner->at, (size_t)(scanner->end - scanner->at));
        if (size == 0)
            return fail(scanner, "the text is not UTF-8");
        scanner->at += size;
        if (next == '\\' && !scan_escape(scanner))
            return false;
    }
    return true;
}

static bool scan_key(struct scanner *scanner)
{
    skip_space(scanner);
    if (peek(scanner) != '"')
        return fail(scanner, "expected a key in double quotes");
    buffer_append(&scanner->key_starts, &scanner->at, sizeof scanner->at);
    if (!scan_string(scanner))
        return false;
    skip_space(scanner);
    return take(scanner, ":") || fail(scanner, "expected ':' after the key");
}

static bool scan_value(struct scanner *scanner, int depth);

static bool scan_members(struct scanner *scanner, int depth, bool is_object)
{
    if (depth > JSON_DEPTH_MAX)
        return fail(scanner, "nested more than 32 deep");
    const char *closer = is_object ? "}" : "]";
    scanner->at++;
    skip_space(scanner);
    if (take(scanner, closer))
        return true;
    do {
        if ((is_object && !scan_key(scanner)) || !scan_value(scanner, depth))
            return false;
    } while (take(scanner, ","));
    return take(scanner, closer) ||
           fail(scanner, is_object ? "expected ',' or '}'" : "expected ',' or ']'");
}

static bool scan_value(struct scanner *scanner, int depth)
{
    skip_space(scanner);
    int next = peek(scanner);
    bool scanned = false;
    if (next == '{' || next == '[')
        scanned = scan_members(scanner, depth + 1, next == '{');
    else if (next == '"')
        scanned = scan_string(scanner);
    else if (next == '-' || isdigit(next))
        scanned = scan_number(scanner);
    else
        scanned =
            take(scanner, "true") || take(scanner, "false") || take(scanner, "null") ||
            fail(scanner, next < 0 ? "the text ends where a value should be" : "expected a value");
    skip_space(scanner);
    return scanned;
}

struct key {
    const char *name;
    size_t order;
};

static int compare_keys(const void *left, const void *right)
{
    const struct key *a = left;
    const struct key *b = right;
    int by_name = strcmp(a->name, b->name);
    return by_name ? by_name : (a->order > b->order) - (a->order < b->order);
}

// Keys are compared once cJSON has unescaped them, and by sorting, since an object may be large.
static bool check_keys(struct scanner *scanner, const cJSON *parent)
{
    struct buffer list = {0};
    bool distinct = true;
    for (const cJSON *child = parent->child; child && distinct; child = child->next) {
        if (child->string) {
            struct key key = {child->string, scanner->keys_checked++};
            buffer_append(&list, &key, sizeof key);
        }
        distinct = check_keys(scanner, child);
    }
    struct key *keys = (struct key *)(void *)list.data;
    size_t count = list.size / sizeof *keys;
    if (count > 1)
        qsort(keys, count, sizeof *keys, compare_keys);
    for (size_t i = 1; i < count && distinct; i++) {
        if (strcmp(keys[i - 1].name, keys[i].name) != 0)
            continue;
        assert(scanner->key_starts.data);
        const char *const *starts = (const void *)scanner->key_starts.data;
        distinct = fail_at(scanner, starts[keys[i].order], "this key is repeated");
    }
    buffer_free(&list);
    return distinct;
}

static bool scan_document(struct scanner *scanner)
{
    if (take(scanner, "\xFF\xFE") || take(scanner, "\xFE\xFF"))
        return fail_at(scanner, scanner->start, "the text is UTF-16; save it as UTF-8");
    if (take(scanner, "\xEF\xBB\xBF"))
        scanner->start = scanner->at;
    return scan_value(scanner, 0) &&
           (scanner->at == scanner->end || fail(scanner, "text follows the value"));
}

cJSON *json_parse(const char *text, size_t size, struct error *error)
{
    if (size == 0)
        text = "";
    struct scanner scanner = {.start = text, .at = text, .end = text + size, .error = error};
    cJSON *tree = NULL;
    if (scan_document(&scanner)) {
        // cJSON accepts all that the scanner does, so only memory can fail here.
        tree = memory_require(
            cJSON_ParseWithLength(scanner.start, (size_t)(scanner.end - scanner.start)));
        if (!check_keys(&scanner, tree)) {
            cJSON_Delete(tree);
            tree = NULL;
        }
    }
    buffer_free(&scanner.key_starts);
    return tree;
}
