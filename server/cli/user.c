// turnkeep user: accounts and admins, from the server's own machine. It works beside a running
// server, which hears of each change through the audit log.
#include <stdio.h>

#include "common/base/json_reader.h"
#include "server/api/call/names.h"
#include "server/cli/errand.h"
#include "server/cli/password_prompt.h"
#include "server/cli/setting_flags.h"
#include "server/runtime/lines.h"
#include "server/store/admin/moderation.h"
#include "server/store/admin/reports.h"
#include "server/store/location.h"
#include "server/store/whole/inspection.h"

enum {
    USERS_PER_PAGE = 500
};

static bool add(struct errand *errand)
{
    const char *text = errand->arguments->operand;
    struct name name;
    if (!line_check_encoding(text, "name", &errand->error) ||
        !name_read(&errand->arena, text, &name, &errand->error))
        return false;
    struct log_in user = {.user = {.admin = arguments_get(errand->arguments, "admin") != NULL,
                                   .created_at = runtime_now(&errand->runtime)},
                          .name_key = name.key,
                          .password_hash = password_prompt(&errand->arena, &errand->error)};
    // Only once the password has been typed is the store opened: no server can start meanwhile.
    bool is_new = !errand_has_database(errand);
    if (!user.password_hash || !errand_open_store(errand))
        return false;
    id_generate(user.user.id);
    TEXT_COPY(user.user.name, name.shown);
    store_add_user(errand->store, &user,
                   errand_then(errand, user.user.admin ? "addAdmin" : "addUser"));
    if (!errand_wait(errand))
        return false;
    struct buffer database = {0};
    printf("Added %s%s to %s%s\n", user.user.admin ? "the admin " : "", name.shown,
           is_new ? "the new database " : "", store_describe(errand->settings.store_db, &database));
    buffer_free(&database);
    return true;
}

static bool give_order(struct errand *errand, enum account_act act, const char *act_name,
                       const char *outcome)
{
    const char *name = errand->arguments->operand;
    if (!line_check_encoding(name, "name", &errand->error) || !errand_check_database(errand))
        return false;
    struct account_order order = {.act = act, .name_key = line_key(&errand->arena, name)};
    if (act == ACCOUNT_SET_PASSWORD) {
        order.password_hash = password_prompt(&errand->arena, &errand->error);
        if (!order.password_hash)
            return false;
    }
    if (!errand_open_store(errand))
        return false;
    store_order_account(errand->store, &order, errand_then(errand, act_name));
    if (!errand_wait(errand))
        return false;
    printf("%s %s.\n", name, outcome);
    return true;
}

static bool set_password(struct errand *errand)
{
    return give_order(
        errand, ACCOUNT_SET_PASSWORD, "resetPassword",
        "has a new password, and no log-ins or API tokens. Their channels are paused");
}

static bool promote(struct errand *errand)
{
    return give_order(errand, ACCOUNT_GRANT_ADMIN, "promote", "is an admin");
}

static bool demote(struct errand *errand)
{
    return give_order(errand, ACCOUNT_REVOKE_ADMIN, "demote", "is no longer an admin");
}

static const char *text_field(const cJSON *user, const char *key)
{
    const char *text = cJSON_GetStringValue(json_get(user, key));
    return text ? text : "";
}

static const char *standing_of(const cJSON *user)
{
    if (json_get(user, "bannedAt"))
        return "banned";
    if (cJSON_IsTrue(json_get(user, "admin")))
        return "admin";
    return cJSON_IsTrue(json_get(user, "guest")) ? "guest" : "player";
}

static void print_users(struct bytes items)
{
    struct buffer text = {0};
    buffer_append_char(&text, '[');
    buffer_append(&text, items.data, items.size);
    buffer_append_char(&text, ']');
    cJSON *users = json_parse(text.data, text.size, NULL);
    for (const cJSON *user = users ? users->child : NULL; user; user = user->next)
        printf("%s  %.10s  %-6s  %s\n", text_field(user, "id"), text_field(user, "createdAt"),
               standing_of(user), text_field(user, "name"));
    cJSON_Delete(users);
    buffer_free(&text);
}

static bool list(struct errand *errand)
{
    struct report report = {REPORT_USERS, .limit = USERS_PER_PAGE,
                            .word = arguments_get(errand->arguments, "admins") ? "admins" : NULL};
    errand->store = store_open_to_read(&errand->runtime, errand->settings.store_db, &errand->error);
    if (!errand->store)
        return false;
    do {
        store_read_report(errand->store, &report, errand_then(errand, NULL));
        if (!errand_wait(errand))
            return false;
        print_users(report.items);
    } while (report.cursor.id[0]);
    return true;
}

static int run_add(const struct arguments *arguments)
{
    return errand_run(arguments, add);
}

static int run_password(const struct arguments *arguments)
{
    return errand_run(arguments, set_password);
}

static int run_promote(const struct arguments *arguments)
{
    return errand_run(arguments, promote);
}

static int run_demote(const struct arguments *arguments)
{
    return errand_run(arguments, demote);
}

static int run_list(const struct arguments *arguments)
{
    return errand_run(arguments, list);
}

static const struct command add_command = {
    .name = "user add",
    .operand = "NAME",
    .summary = "Make an account. Its password is asked for, or read from standard input.",
    .flags = {{"admin", NULL, "Make it an admin."}, DATABASE_FLAGS},
    .run = run_add,
};

static const struct command password_command = {
    .name = "user password",
    .operand = "NAME",
    .summary =
        "Set a new password, end the account's log-ins and API tokens, and pause its channels.",
    .flags = {DATABASE_FLAGS},
    .run = run_password,
};

static const struct command promote_command = {
    .name = "user promote",
    .operand = "NAME",
    .summary = "Make a player an admin.",
    .flags = {DATABASE_FLAGS},
    .run = run_promote,
};

static const struct command demote_command = {
    .name = "user demote",
    .operand = "NAME",
    .summary = "Make an admin an ordinary player.",
    .flags = {DATABASE_FLAGS},
    .run = run_demote,
};

static const struct command list_command = {
    .name = "user list",
    .summary = "Print each account's id, first day, standing and name, the newest first.",
    .flags = {{"admins", NULL, "Only the admins."}, DATABASE_FLAGS},
    .run = run_list,
};

const struct command user_command = {
    .name = "user",
    .summary = "Add accounts, set passwords and choose admins, even while the server runs.",
    .parts = (const struct command *const[]){&add_command, &password_command, &promote_command,
                                             &demote_command, &list_command, NULL},
};
