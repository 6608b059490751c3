// A load generator for a server on loopback. Each connection has a script of real, legal games,
// worked out beforehand from their seeds so that choosing costs no time in the run.
#pragma once

#include "common/base/memory.h"
#include "common/referee.h"

enum {
    SEATS = 2,
    SERVERS_MAX = 2,
    NAME_SIZE = 96
};

struct plan {
    int64_t port;
    int64_t second_port; // if not 0, each player's requests go to the two by turns
    const char *token;
    const struct protocol *protocol;
    struct rules rules;
    const char *options; // of each game, as JSON
    const char *clock;   // likewise
    bool has_keys;       // sends each action with an Idempotency-Key
    bool pauses;         // after the warm-up, prints an empty line and waits for its input to end
    bool idles;          // plays default actions, which make long games
    int64_t connections;
    int64_t warm_up;  // replies before the timing starts
    int64_t count;    // replies that are timed
    int64_t rate;     // requests a second, or 0 for one as soon as the last is answered
    int64_t read_at;  // after so many actions, it only reads the game; 0 for never
    const char *path; // if given, it only gets this
};

struct step {
    size_t end;  // of its request in the script
    int version; // that the reply must have, or -1
    bool counts;
};

struct player {
    int number;
    int sockets[SERVERS_MAX];
    size_t socket_count;
    struct buffer script;
    struct buffer steps;
    size_t next;
    double due_at; // of the request in flight
    struct buffer input;

    // While the script is written.
    char tokens[SEATS][NAME_SIZE];
    char game[NAME_SIZE];
    int version;
};

enum verdict {
    REPLY_PARTIAL,
    REPLY_RIGHT,
    REPLY_BUSY // told to try again
};

// A wrong reply ends the program.
struct protocol {
    void (*greet)(const struct plan *plan, struct player *player);
    void (*begin_game)(const struct plan *plan, struct player *player, const char *seed);
    void (*add_action)(const struct plan *plan, struct player *player, int seat,
                       const char *action);
    enum verdict (*check_reply)(struct player *player, int version);
};

extern const struct protocol turnkeep_protocol, peer_protocol;

// A read of the player's game, or of the plan's path.
void turnkeep_add_read(const struct plan *plan, struct player *player);

void require(bool holds, const char *what);

void player_prepare(const struct plan *plan, struct player *player);
// Ends the request that has been appended to the script.
void player_add_step(struct player *player, int version, bool counts);
// NULL once the script is over.
const struct step *player_step(const struct player *player);
void player_send(const struct player *player, struct bytes data);
void player_send_step(const struct player *player);
// Waits for more input.
void player_receive(struct player *player);
// Requires that the number after `field` is `version`, unless that is -1.
void require_version(const char *reply, const char *field, int version);

// Plays the scripts, and prints the figures as JSON.
void run(const struct plan *plan, struct player *players);
