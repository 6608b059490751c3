-- The tables of migrations/sqlite/, whose comments say what they hold. Text sorts by its bytes, as
-- there. Servers of the release before go on running while a later migration is applied, so one may
-- only add what their statements can ignore.

CREATE TABLE turnkeep_migrations (number INTEGER PRIMARY KEY);

CREATE TABLE service (
    id BIGINT PRIMARY KEY CHECK (id = 1),
    seen_at BIGINT NOT NULL,
    downtime BIGINT NOT NULL
);
INSERT INTO service VALUES (1, 0, 0);

CREATE TABLE users (
    id TEXT COLLATE "C" PRIMARY KEY,
    name TEXT COLLATE "C" NOT NULL,
    name_key TEXT COLLATE "C" UNIQUE,
    password_hash TEXT COLLATE "C",
    admin BIGINT NOT NULL DEFAULT 0,
    deleted BIGINT NOT NULL DEFAULT 0,
    created_at BIGINT NOT NULL,
    vacation_until BIGINT NOT NULL DEFAULT 0,
    vacation_set_at BIGINT NOT NULL DEFAULT 0,
    vacation_year BIGINT NOT NULL DEFAULT 0,
    vacation_days_used BIGINT NOT NULL DEFAULT 0,
    banned_at BIGINT,
    ban_reason TEXT COLLATE "C",
    invitation_id TEXT COLLATE "C"
);
-- Before the first row, or plans would count on there being only one until the first ANALYZE.
CREATE INDEX users_by_age ON users (created_at, id);
INSERT INTO users (id, name, name_key, admin, created_at)
VALUES ('admin', 'Server admin', 'server admin', 1, 0);

CREATE TABLE tokens (
    digest TEXT COLLATE "C" PRIMARY KEY,
    user_id TEXT COLLATE "C" NOT NULL REFERENCES users,
    id TEXT COLLATE "C",
    name TEXT COLLATE "C",
    created_at BIGINT NOT NULL
);
CREATE INDEX tokens_by_user ON tokens (user_id, created_at);

CREATE TABLE setups (
    id TEXT COLLATE "C" PRIMARY KEY,
    options TEXT COLLATE "C" NOT NULL,
    definition TEXT COLLATE "C" NOT NULL
);

CREATE TABLE games (
    id TEXT COLLATE "C" PRIMARY KEY,
    ruleset TEXT COLLATE "C" NOT NULL,
    rules_version BIGINT NOT NULL,
    setup_id TEXT COLLATE "C" NOT NULL REFERENCES setups,
    name TEXT COLLATE "C",
    private BIGINT NOT NULL,
    shuffle_seats BIGINT NOT NULL,
    host_id TEXT COLLATE "C" NOT NULL REFERENCES users,
    seed BYTEA NOT NULL,
    turn_seconds BIGINT NOT NULL,
    bank_seconds BIGINT NOT NULL,
    increment_seconds BIGINT NOT NULL,
    max_seconds BIGINT NOT NULL,
    on_timeout TEXT COLLATE "C" NOT NULL,
    created_at BIGINT NOT NULL,
    status TEXT COLLATE "C" NOT NULL,
    rated BIGINT NOT NULL,
    invite TEXT COLLATE "C",
    rematch_id TEXT COLLATE "C",
    version BIGINT NOT NULL,
    updated_at BIGINT NOT NULL,
    waiting BIGINT NOT NULL,
    deadline BIGINT,
    due_at BIGINT,
    progress BYTEA NOT NULL,
    state BYTEA,
    revision BIGINT NOT NULL DEFAULT 0,
    lessee TEXT COLLATE "C",
    leased_until BIGINT NOT NULL DEFAULT 0
) WITH (fillfactor = 70); -- room for a move to leave the indexes alone
CREATE INDEX games_by_age ON games (created_at, id);
CREATE INDEX games_by_status ON games (status, private, created_at, id);
CREATE INDEX public_games ON games (created_at, id) WHERE private = 0;
CREATE INDEX public_games_by_ruleset ON games (ruleset, created_at, id) WHERE private = 0;
CREATE INDEX public_games_by_both ON games (ruleset, status, created_at, id) WHERE private = 0;
CREATE INDEX games_by_host ON games (host_id);
CREATE INDEX live_games_by_seed ON games (seed) WHERE status IN ('open', 'active');
CREATE INDEX games_due ON games (due_at, id) WHERE due_at IS NOT NULL;

CREATE TABLE seats (
    game_id TEXT COLLATE "C" NOT NULL REFERENCES games,
    seat INTEGER NOT NULL,
    kind TEXT COLLATE "C" NOT NULL,
    user_id TEXT COLLATE "C" REFERENCES users,
    bot_level BIGINT NOT NULL,
    reserved BIGINT NOT NULL,
    PRIMARY KEY (game_id, seat)
);
CREATE INDEX seats_by_user ON seats (user_id) WHERE user_id IS NOT NULL;

CREATE TABLE entries (
    game_id TEXT COLLATE "C" NOT NULL,
    version BIGINT NOT NULL,
    kind TEXT COLLATE "C" NOT NULL,
    seat INTEGER NOT NULL,
    user_id TEXT COLLATE "C",
    at BIGINT NOT NULL,
    action TEXT COLLATE "C",
    events BYTEA,
    detail TEXT COLLATE "C",
    progress BYTEA NOT NULL,
    snapshot BYTEA,
    seed BYTEA,
    PRIMARY KEY (game_id, version)
);

CREATE TABLE receipts (
    user_id TEXT COLLATE "C" NOT NULL,
    key_digest TEXT COLLATE "C" NOT NULL,
    request_digest TEXT COLLATE "C" NOT NULL,
    status BIGINT NOT NULL,
    game_id TEXT COLLATE "C",
    version BIGINT NOT NULL,
    reply BYTEA,
    created_at BIGINT NOT NULL,
    PRIMARY KEY (user_id, key_digest)
);
CREATE INDEX receipts_by_age ON receipts (created_at);

CREATE TABLE chat_lines (
    game_id TEXT COLLATE "C" NOT NULL REFERENCES games,
    id BIGINT NOT NULL,
    user_id TEXT COLLATE "C" NOT NULL REFERENCES users,
    seat INTEGER NOT NULL,
    at BIGINT NOT NULL,
    text TEXT COLLATE "C",
    PRIMARY KEY (game_id, id)
);
CREATE INDEX chat_lines_by_user ON chat_lines (user_id, game_id);

CREATE TABLE chat_marks (
    user_id TEXT COLLATE "C" NOT NULL REFERENCES users,
    game_id TEXT COLLATE "C" NOT NULL REFERENCES games,
    last_read BIGINT NOT NULL,
    PRIMARY KEY (user_id, game_id)
);

CREATE TABLE mutes (
    user_id TEXT COLLATE "C" NOT NULL REFERENCES users,
    muted_id TEXT COLLATE "C" NOT NULL REFERENCES users,
    created_at BIGINT NOT NULL,
    PRIMARY KEY (user_id, muted_id)
);
CREATE INDEX mutes_by_muted ON mutes (muted_id);

CREATE TABLE notes (
    user_id TEXT COLLATE "C" NOT NULL REFERENCES users,
    game_id TEXT COLLATE "C" NOT NULL REFERENCES games,
    text TEXT COLLATE "C",
    updated_at BIGINT NOT NULL,
    PRIMARY KEY (user_id, game_id)
);

CREATE TABLE ratings (
    user_id TEXT COLLATE "C" NOT NULL REFERENCES users,
    ruleset TEXT COLLATE "C" NOT NULL,
    mu BIGINT NOT NULL,
    sigma BIGINT NOT NULL,
    rating BIGINT NOT NULL,
    games BIGINT NOT NULL,
    wins BIGINT NOT NULL,
    PRIMARY KEY (user_id, ruleset)
);
CREATE INDEX ratings_in_order ON ratings (ruleset, rating, user_id);

CREATE TABLE rating_changes (
    user_id TEXT COLLATE "C" NOT NULL REFERENCES users,
    game_id TEXT COLLATE "C" NOT NULL REFERENCES games,
    mu BIGINT NOT NULL,
    sigma BIGINT NOT NULL,
    won BIGINT NOT NULL,
    PRIMARY KEY (user_id, game_id)
);

CREATE TABLE channels (
    id TEXT COLLATE "C" PRIMARY KEY,
    user_id TEXT COLLATE "C" NOT NULL REFERENCES users,
    kind TEXT COLLATE "C" NOT NULL,
    target TEXT COLLATE "C" NOT NULL,
    secret TEXT COLLATE "C",
    verified BIGINT NOT NULL,
    choices BIGINT NOT NULL,
    created_at BIGINT NOT NULL,
    due_at BIGINT,
    held_until BIGINT NOT NULL DEFAULT 0,
    failures BIGINT NOT NULL DEFAULT 0,
    last_error TEXT COLLATE "C"
);
CREATE INDEX channels_by_user ON channels (user_id);
CREATE INDEX channels_due ON channels (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX channels_by_address ON channels (lower(target)) WHERE kind = 'email';
CREATE INDEX channels_by_secret ON channels (secret) WHERE kind = 'email';

CREATE TABLE outbox (
    channel_id TEXT COLLATE "C" NOT NULL REFERENCES channels ON DELETE CASCADE,
    game_id TEXT COLLATE "C" NOT NULL,
    kind TEXT COLLATE "C" NOT NULL,
    id TEXT COLLATE "C" NOT NULL,
    seat INTEGER NOT NULL,
    version BIGINT NOT NULL,
    created_at BIGINT NOT NULL,
    ready_at BIGINT NOT NULL,
    attempts BIGINT NOT NULL,
    PRIMARY KEY (channel_id, game_id, kind)
);

CREATE TABLE mail_tokens (
    digest TEXT COLLATE "C" PRIMARY KEY,
    channel_id TEXT COLLATE "C" NOT NULL REFERENCES channels ON DELETE CASCADE,
    kind TEXT COLLATE "C" NOT NULL,
    expires_at BIGINT NOT NULL
);
CREATE INDEX mail_tokens_by_channel ON mail_tokens (channel_id);
CREATE INDEX mail_tokens_by_expiry ON mail_tokens (expires_at);

CREATE TABLE mail_requests (
    digest TEXT COLLATE "C" NOT NULL,
    expires_at BIGINT NOT NULL
);
CREATE INDEX mail_requests_by_digest ON mail_requests (digest);
CREATE INDEX mail_requests_by_expiry ON mail_requests (expires_at);

CREATE TABLE maps (
    id TEXT COLLATE "C" PRIMARY KEY,
    owner_id TEXT COLLATE "C" NOT NULL REFERENCES users,
    name TEXT COLLATE "C" NOT NULL,
    ruleset TEXT COLLATE "C",
    cells BIGINT NOT NULL,
    provinces BIGINT NOT NULL,
    created_at BIGINT NOT NULL,
    content TEXT COLLATE "C" NOT NULL
);
CREATE INDEX maps_by_owner ON maps (owner_id, created_at, id);
CREATE INDEX maps_by_age ON maps (created_at, id);

CREATE TABLE invitations (
    id TEXT COLLATE "C" PRIMARY KEY,
    digest TEXT COLLATE "C" NOT NULL UNIQUE,
    note TEXT COLLATE "C",
    uses_left BIGINT NOT NULL,
    created_at BIGINT NOT NULL,
    expires_at BIGINT NOT NULL
);

CREATE TABLE audit (
    id BIGINT PRIMARY KEY,
    at BIGINT NOT NULL,
    admin_id TEXT COLLATE "C",
    act TEXT COLLATE "C" NOT NULL,
    game_id TEXT COLLATE "C",
    user_id TEXT COLLATE "C",
    reason TEXT COLLATE "C",
    detail TEXT COLLATE "C"
);
CREATE INDEX audit_by_game ON audit (game_id, id) WHERE game_id IS NOT NULL;
CREATE INDEX audit_by_user ON audit (user_id, id) WHERE user_id IS NOT NULL;

CREATE TABLE news (
    id BIGINT PRIMARY KEY,
    at BIGINT NOT NULL,
    items BYTEA NOT NULL
);
ALTER TABLE news ALTER items SET STORAGE EXTERNAL; -- ids do not compress
