#pragma once

#include "server/play/game_file.h"
#include "server/play/play.h"

struct import_order {
    struct game_file *file;
    const char *id;
    const char *host_id;
    bool is_for_host_alone; // private, with every person's seat theirs
    struct receipt *receipt;
    struct audit_note *audit;
};

// Stores the file's game as a new one. It is unrated, and its clocks start afresh. While the
// original is being played here, a copy for the same players is held.
bool play_import(struct steps *steps, struct play *play, const struct import_order *order);
