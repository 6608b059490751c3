-- Times are milliseconds since 1970. Those marked "service time" leave out the server's outages.

CREATE TABLE service (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    seen_at INTEGER NOT NULL, -- when the server was last known to be up
    downtime INTEGER NOT NULL -- service time is the time less this
);
INSERT INTO service VALUES (1, 0, 0);

CREATE TABLE users (
    id TEXT PRIMARY KEY NOT NULL,
    name TEXT NOT NULL,
    name_key TEXT UNIQUE, -- normalised and case-folded; NULL once deleted
    password_hash TEXT,   -- NULL for a guest
    admin INTEGER NOT NULL DEFAULT 0,
    deleted INTEGER NOT NULL DEFAULT 0,
    created_at INTEGER NOT NULL,
    vacation_until INTEGER NOT NULL DEFAULT 0,
    vacation_set_at INTEGER NOT NULL DEFAULT 0, -- service time
    vacation_year INTEGER NOT NULL DEFAULT 0,
    vacation_days_used INTEGER NOT NULL DEFAULT 0
) WITHOUT ROWID;

-- Whoever holds the admin token acts as this user, which has no password.
INSERT INTO users (id, name, name_key, admin, created_at)
VALUES ('admin', 'Server admin', 'server admin', 1, 0);

CREATE TABLE tokens (
    digest TEXT PRIMARY KEY NOT NULL,
    user_id TEXT NOT NULL REFERENCES users,
    id TEXT,   -- with name, only for an API token
    name TEXT,
    created_at INTEGER NOT NULL
) WITHOUT ROWID;
CREATE INDEX tokens_by_user ON tokens (user_id, created_at);

-- What never changes in a game, shared by all games for which it is the same.
CREATE TABLE setups (
    id TEXT PRIMARY KEY NOT NULL, -- a digest of the rest, with the ruleset and its version
    options TEXT NOT NULL,
    definition TEXT NOT NULL
);

CREATE TABLE games (
    id TEXT PRIMARY KEY NOT NULL,
    ruleset TEXT NOT NULL,
    rules_version INTEGER NOT NULL,
    setup_id TEXT NOT NULL REFERENCES setups,
    name TEXT,
    private INTEGER NOT NULL,
    shuffle_seats INTEGER NOT NULL,
    host_id TEXT NOT NULL REFERENCES users,
    seed BLOB NOT NULL,
    turn_seconds INTEGER NOT NULL,
    bank_seconds INTEGER NOT NULL,
    increment_seconds INTEGER NOT NULL,
    max_seconds INTEGER NOT NULL,
    on_timeout TEXT NOT NULL,
    created_at INTEGER NOT NULL,

    status TEXT NOT NULL,
    rated INTEGER NOT NULL,
    invite TEXT,
    rematch_id TEXT,

    -- An action changes only these.
    version INTEGER NOT NULL,
    updated_at INTEGER NOT NULL,
    waiting INTEGER NOT NULL, -- a bit for each seat that is asked to move
    deadline INTEGER,         -- service time
    due_at INTEGER,           -- service time: when the server next has something to do
    progress BLOB NOT NULL,   -- server/play/progress.c
    state BLOB                -- the ruleset's encoding
);
CREATE INDEX games_by_age ON games (created_at, id);
-- The lobby has an index for each way to filter it, and none of them passes over private games.
CREATE INDEX games_by_status ON games (status, private, created_at, id);
CREATE INDEX public_games ON games (created_at, id) WHERE private = 0;
CREATE INDEX public_games_by_ruleset ON games (ruleset, created_at, id) WHERE private = 0;
CREATE INDEX public_games_by_both ON games (ruleset, status, created_at, id) WHERE private = 0;
CREATE INDEX games_by_host ON games (host_id);
CREATE INDEX live_games_by_seed ON games (seed) WHERE status IN ('open', 'active');
CREATE INDEX games_due ON games (due_at, id) WHERE due_at IS NOT NULL;

CREATE TABLE seats (
    game_id TEXT NOT NULL REFERENCES games,
    seat INTEGER NOT NULL,
    kind TEXT NOT NULL,
    user_id TEXT REFERENCES users,
    bot_level INTEGER NOT NULL,
    reserved INTEGER NOT NULL, -- when it is given up, only the link gives it again
    PRIMARY KEY (game_id, seat)
) WITHOUT ROWID;
CREATE INDEX seats_by_user ON seats (user_id) WHERE user_id IS NOT NULL;

-- A game's history: one row for each version, never changed or removed.
CREATE TABLE entries (
    game_id TEXT NOT NULL,
    version INTEGER NOT NULL,
    kind TEXT NOT NULL,
    seat INTEGER NOT NULL, -- -1 for none
    user_id TEXT,          -- who did it, for all but actions
    at INTEGER NOT NULL,
    action TEXT,
    events BLOB,
    detail TEXT,           -- a JSON object of further fields that all may see
    progress BLOB NOT NULL,
    snapshot BLOB,         -- the state after it; without one, replay from the last that has one
    seed BLOB,             -- of a rewind
    PRIMARY KEY (game_id, version)
) WITHOUT ROWID;

-- What each Idempotency-Key has done: a game's version, or else the reply.
CREATE TABLE receipts (
    user_id TEXT NOT NULL,
    key_digest TEXT NOT NULL,
    request_digest TEXT NOT NULL,
    status INTEGER NOT NULL,
    game_id TEXT,
    version INTEGER NOT NULL,
    reply BLOB,
    created_at INTEGER NOT NULL,
    PRIMARY KEY (user_id, key_digest)
);
CREATE INDEX receipts_by_age ON receipts (created_at);
