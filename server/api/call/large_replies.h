// Replies that may be megabytes long are written and compressed off the loop.
#pragma once

#include "server/api/call/call.h"

enum {
    REPLY_ON_LOOP_MAX = 64 * 1024 // which takes up to 2 ms to compress
};

struct large_reply {
    // On another thread, so it reads nothing but the call and its game.
    reply_writer *write;
    // On that thread too, with what was written. False if it need not be sent. May be NULL.
    bool (*inspect)(struct call *call, struct bytes text);
    // On the loop. It takes the body, which is empty if it need not be sent. NULL answers 200.
    void (*send)(struct call *call, struct packed_body *body);
    // The text at which the body has its wall: see struct packed_body. May be NULL.
    const char *wall;
};

struct pool *large_replies_start(struct runtime *runtime);

bool call_reply_off_loop(struct call *call, struct large_reply reply);
// The same steps, for one that is known to be small.
bool call_reply_on_loop(struct call *call, struct large_reply reply);
// 200, with JSON. `write` is as above.
bool call_reply_large(struct call *call, reply_writer *write);
// The same, with a copy of JSON that is written already; a small one stays on the loop. It replies
// or refuses, and gives true.
bool call_reply_large_text(struct call *call, struct bytes text, const char *wall);
// As call_reply_large, for a browser to save as turnkeep-NAME.json.
bool call_reply_download(struct call *call, const char *name, reply_writer *write);
