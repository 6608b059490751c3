#pragma once

#include "server/play/game_file.h"
#include "server/play/play.h"

struct import_order {
    struct game_file *file; // must last until `then` runs
    const char *id;
    const char *host_id;
    bool is_for_host_alone; // private, with every person's seat theirs
};

// Stores the file's game as a new one. It is unrated, and its clocks start afresh. While the
// original is being played here, a copy for the same players is held.
void play_import(struct play *play, struct import_order order, struct then then);
