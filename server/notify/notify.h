// Sends what the outbox holds. Others put notices there through the store, and need not call this.
#pragma once

#include "server/notify/push_identity.h"
#include "server/play/play.h"

// ERROR_INVALID_FIELD for a setting that cannot work.
bool notify_check_settings(const struct settings *settings, struct error *error);

// `listen_url` is for links, if the settings give no public URL.
struct notify *notify_start(struct runtime *runtime, const struct settings *settings,
                            struct store *store, struct play *play, struct push_identity *identity,
                            const char *listen_url);
// Once the runtime is stopping and no longer busy.
void notify_close(struct notify *notify);
