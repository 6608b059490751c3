#include "common/base/events.h"

void effects_add(struct effects *effects, int type, int seat, const int *values, int count)
{
    if (!effects->events)
        return;
    encode_uint(effects->events, (uint64_t)type);
    encode_int(effects->events, seat);
    encode_uint(effects->events, (uint64_t)count);
    for (int i = 0; i < count; i++)
        encode_int(effects->events, values[i]);
}

void event_put(struct event_values *values, int value)
{
    buffer_append(&values->numbers, &value, sizeof value);
}

void event_put_text(struct event_values *values, const char *text)
{
    event_put(values, (int)strlen(text));
    // Less 64, so that ASCII is stored in one byte each.
    for (; *text; text++)
        event_put(values, (unsigned char)*text - 64);
}

void effects_add_values(struct effects *effects, int type, int seat, struct event_values *values)
{
    effects_add(effects, type, seat, (const int *)(void *)values->numbers.data,
                (int)(values->numbers.size / sizeof(int)));
    buffer_free(&values->numbers);
}

bool events_next(struct decoder *in, struct event *event)
{
    if (in->rest.size == 0)
        return false;
    event->type = (int)decode_uint(in, INT_MAX);
    event->seat = (int)decode_int(in, -1, INT8_MAX);
    event->count = (int)decode_uint(in, INT_MAX);
    event->values = in->rest;
    for (int i = 0; i < event->count && !in->failed; i++)
        decode_int(in, INT_MIN, INT_MAX);
    event->values.size -= in->rest.size;
    return !in->failed;
}

int event_value(const struct event *event, int index)
{
    struct event rest = *event;
    for (; index > 0; index--)
        event_take(&rest);
    return event_take(&rest);
}

bool event_take_text(struct event *event, struct buffer *text)
{
    int length = event_take(event);
    if (length < 0 || length > event->count)
        return false;
    for (; length > 0; length--)
        buffer_append_char(text, (char)((unsigned)event_take(event) + 64));
    return true;
}
