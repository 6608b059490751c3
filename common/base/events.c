#include "common/base/events.h"

#include <assert.h>
#include <limits.h>

void effects_add(struct effects *effects, int type, int seat, const int *values, int count)
{
    assert(count <= EVENT_VALUES_MAX);
    if (!effects->events)
        return;
    encode_uint(effects->events, (uint64_t)type);
    encode_int(effects->events, seat);
    encode_uint(effects->events, (uint64_t)count);
    for (int i = 0; i < count; i++)
        encode_int(effects->events, values[i]);
}

bool events_next(struct decoder *in, struct event *event)
{
    if (in->rest.size == 0)
        return false;
    *event = (struct event){.type = (int)decode_uint(in, INT_MAX)};
    event->seat = (int)decode_int(in, -1, INT8_MAX);
    event->count = (int)decode_uint(in, EVENT_VALUES_MAX);
    for (int i = 0; i < event->count; i++)
        event->values[i] = (int)decode_int(in, INT_MIN, INT_MAX);
    return !in->failed;
}
