// Push channels, of which a log-in has at most one, and the key that signs for them.
#pragma once

#include "server/store/notices/channels.h"

struct push_key {
    const char *offered;
    const char *replaced; // what was read before, and is damaged
    char value[160];      // "" if there is none
};
void store_read_push_key(struct store *store, struct push_key *request, struct then then);
// Stores the offered key unless another has been stored meanwhile. Gives the one that stands.
void store_offer_push_key(struct store *store, struct push_key *request, struct then then);

struct subscription {
    struct channel given;
    bool has_choices; // otherwise a renewed channel keeps its own

    struct channel channel;
    bool is_renewed;
};
// Adds the log-in's channel, or renews it and ends its pause. With no room, the user's oldest push
// channel gives way. ERROR_QUOTA_REACHED, or ERROR_BUSY during an upgrade.
void store_subscribe(struct store *store, struct subscription *request, struct then then);

// Drops what waits on a channel about a game, up to that version.
struct sighting {
    struct channel channel;
    const char *game_id;
    int version;
};
void store_note_sighting(struct store *store, struct sighting *request, struct then then);
