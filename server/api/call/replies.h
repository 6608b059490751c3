// The ways to answer a call. Most send the reply at once. A write's reply and a large one are only
// promised: the handler returns true, and the reply goes out when it is ready.
#pragma once

#include "server/api/call/call.h"

enum {
    REPLY_ON_LOOP_MAX = 64 * 1024 // which takes up to 2 ms to compress
};

// Defines `struct writer name(type *)`. The body that follows has `call`, `subject` and `json`. It
// may run on another thread, so it uses nothing else.
#define WRITER(name, type, subject)                                                              \
    static void name##_body(const struct call *call, type *subject, struct json_writer *json);   \
    static void name##_write(const struct call *call, const void *any, struct json_writer *json) \
    {                                                                                            \
        name##_body(call, (type *)any, json);                                                    \
    }                                                                                            \
    static struct writer name(type *subject)                                                     \
    {                                                                                            \
        return (struct writer){name##_write, subject};                                           \
    }                                                                                            \
    static void name##_body(__attribute__((unused)) const struct call *call, type *subject,      \
                            struct json_writer *json)

#define NO_BODY ((struct writer){0})

// Over the shared scratch buffer. Send it before giving way to the loop.
struct json_writer api_begin_json(struct api *api);
bool call_reply_json(struct call *call, int status, struct json_writer *json);
bool call_reply(struct call *call, int status, struct writer writer);
// It is compressed on the loop, so it must not be large.
bool call_reply_file(struct call *call, const char *type, struct bytes content);
// Takes the body.
bool call_reply_packed(struct call *call, const char *type, struct packed_body *body);
// Sets the ETag. True if the caller has that already, and has been answered 304.
bool call_reply_if_cached(struct call *call, const char *etag);
bool call_may_compress(const struct call *call);

// For the write that the call is about. It stores the call's receipt and audit note with it, and
// promises the reply. A handler that has more to do after the write may WAIT for it.
struct then call_then_reply(struct call *call, int status, struct writer writer);

// These promise 200, with JSON that is written and compressed off the loop.
bool call_reply_large(struct call *call, struct writer writer);
// Each of its lines is compressed apart from the others.
bool call_reply_walled_lines(struct call *call, struct writer writer);
// For a browser to save as turnkeep-NAME.json.
bool call_reply_download(struct call *call, const char *name, struct writer writer);
// With a copy of what is written already; a small one stays on the loop.
bool call_reply_large_text(struct call *call, struct bytes text, const char *wall);

// After the handler, through AWAIT: sends the reply that it has promised, if any.
bool call_keep_promise(struct call *call);

// A body that is written and compressed, for a handler that sends it with headers of its own.
struct packing {
    struct writer writer;
    const char *wall; // the text at which the body has its wall: see struct packed_body; or NULL
    bool is_small;    // so it is done at once, on the loop

    struct offload work;
    struct call *call;
    const char *download_name;
    bool accepts_gzip;
    struct packed_body body;
};
// Unless it is refused at once, WAIT for it.
bool call_pack(struct call *call, struct packing *packing);

struct pool *packers_start(struct runtime *runtime);
