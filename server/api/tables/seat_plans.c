#include "server/api/tables/seat_plans.h"

#include <stdio.h>

#include "common/bots/bot.h"
#include "server/api/call/names.h"
#include "server/play/tables.h"

struct invitee_search {
    int index; // of the seat
    struct user_query query;
};

static bool read_level(struct call *call, const cJSON *object, struct seat *seat)
{
    const char *level = bot_levels[BOT_RANDOM];
    return json_read_string(object, "level", &level, &call->error) &&
           words_choose(bot_levels, "level", level, &seat->bot_level, &call->error);
}

// Says which seat of a list the refused field belongs to.
static bool refuse_seat(struct call *call, const struct seat_plans *plans, int index)
{
    char seat[sizeof "seats." + INT_TEXT_MAX];
    snprintf(seat, sizeof seat, "seats.%d", index);
    return plans->is_list && error_within(&call->error, seat);
}

bool seat_plans_read(struct call *call, const cJSON *object, struct seat_plans *plans)
{
    static const char *const kinds[] = {[SEAT_OPEN] = "open",
                                        [SEAT_INVITE] = "invite",
                                        [SEAT_HUMAN] = "me",
                                        [SEAT_BOT] = "bot",
                                        NULL};
    int kind = 0;
    if (!json_check_object(object, "A seat", FIELDS("kind", "name", "level", "nickname"),
                           &call->error) ||
        !json_require_choice(object, "kind", kinds, &kind, &call->error))
        return false;
    if (kind != SEAT_BOT && json_get(object, "level"))
        return call_fail(call, ERROR_UNKNOWN_FIELD, "Only a \"bot\" seat has a \"level\".");
    if (kind != SEAT_INVITE && json_get(object, "name"))
        return call_fail(call, ERROR_UNKNOWN_FIELD, "Only an \"invite\" seat has a \"name\".");
    if (kind != SEAT_HUMAN && json_get(object, "nickname"))
        return call_fail(call, ERROR_UNKNOWN_FIELD, "Only a \"me\" seat has a \"nickname\".");
    int index = plans->count++;
    struct seat *seat = &plans->seats[index];
    *seat = kind == SEAT_HUMAN
                ? seat_for_user(&call->user, SEAT_HUMAN)
                : (struct seat){.kind = (enum seat_kind)kind, .reserved = kind == SEAT_INVITE};
    return (kind != SEAT_BOT || read_level(call, object, seat)) &&
           json_read_string(object, "name", &plans->invitees[index], &call->error) &&
           call_read_nickname(call, object, seat);
}

bool seat_plans_read_list(struct call *call, const cJSON *list, struct seat_plans *plans)
{
    plans->is_list = true;
    for (const cJSON *seat = list->child; seat; seat = seat->next) {
        int index = plans->count;
        if (!seat_plans_read(call, seat, plans))
            return refuse_seat(call, plans, index);
    }
    return true;
}

static bool check_invitee(struct call *call, const struct seat_plans *plans,
                          const struct invitee_search *search)
{
    const struct user *user = &search->query.user;
    if (!search->query.found || text_equal(user->id, SERVER_ADMIN_ID))
        return error_refuse(&call->error, "unknownUser", "Nobody here is named %.130s.",
                            plans->invitees[search->index]);
    if (text_equal(user->id, call->user.id))
        return call_fail(call, ERROR_ALREADY_SEATED, "You cannot invite yourself.");
    if (user->banned)
        return call_fail(call, ERROR_CONFLICT, "%s cannot play here at present.", user->name);
    for (int i = 0; i < search->index; i++) {
        if (text_equal(plans->seats[i].user_id, user->id))
            return call_fail(call, ERROR_ALREADY_SEATED, "%s is invited to two seats.", user->name);
    }
    return true;
}

bool seat_plans_resolve(struct call *call, struct seat_plans *plans)
{
    struct invitee_search *search = CALL_STATE(call, struct invitee_search);
    STEPS (&call->steps) {
        for (; search->index < plans->count; search->index++) {
            if (!plans->invitees[search->index])
                continue;
            search->query.name_key = call_name_key(call, plans->invitees[search->index]);
            AWAIT_STORE(store_find_user, call->api->store, &search->query);
            if (!check_invitee(call, plans, search)) {
                error_blame(&call->error, "name");
                return refuse_seat(call, plans, search->index);
            }
            plans->seats[search->index] = seat_for_user(&search->query.user, SEAT_INVITE);
        }
        return true;
    }
}
