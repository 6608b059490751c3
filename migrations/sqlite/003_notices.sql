-- Where a user is told of their games.
CREATE TABLE channels (
    id TEXT PRIMARY KEY NOT NULL,
    user_id TEXT NOT NULL REFERENCES users,
    kind TEXT NOT NULL,
    target TEXT NOT NULL,     -- an email address or a URL
    secret TEXT,              -- a webhook's signing key, or the token that unsubscribes an address
    verified INTEGER NOT NULL,
    choices INTEGER NOT NULL, -- 1 turn, 2 invitation, 4 deadline, 8 end
    created_at INTEGER NOT NULL,

    due_at INTEGER,                        -- when its outbox is next looked at
    held_until INTEGER NOT NULL DEFAULT 0, -- by a delivery under way, or by Retry-After
    failures INTEGER NOT NULL DEFAULT 0,   -- since the last success
    last_error TEXT
) WITHOUT ROWID;
CREATE INDEX channels_by_user ON channels (user_id);
CREATE INDEX channels_due ON channels (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX channels_by_address ON channels (lower(target)) WHERE kind = 'email';
CREATE INDEX channels_by_secret ON channels (secret) WHERE kind = 'email';

-- What is still to be sent. A notice replaces an earlier one of its kind for the same game.
CREATE TABLE outbox (
    channel_id TEXT NOT NULL REFERENCES channels ON DELETE CASCADE,
    game_id TEXT NOT NULL, -- '' for a test, a verification or a reset
    kind TEXT NOT NULL,
    id TEXT NOT NULL,
    seat INTEGER NOT NULL,
    version INTEGER NOT NULL,
    created_at INTEGER NOT NULL,
    ready_at INTEGER NOT NULL,
    attempts INTEGER NOT NULL,
    PRIMARY KEY (channel_id, game_id, kind)
) WITHOUT ROWID;

-- The links that verify an address or reset a password.
CREATE TABLE mail_tokens (
    digest TEXT PRIMARY KEY NOT NULL,
    channel_id TEXT NOT NULL REFERENCES channels ON DELETE CASCADE,
    kind TEXT NOT NULL,
    expires_at INTEGER NOT NULL
) WITHOUT ROWID;
CREATE INDEX mail_tokens_by_channel ON mail_tokens (channel_id);
CREATE INDEX mail_tokens_by_expiry ON mail_tokens (expires_at);

-- Recent requests for such a link. They outlast the channel, so that making it anew gains nothing.
CREATE TABLE mail_requests (
    digest TEXT NOT NULL, -- of the kind and the address
    expires_at INTEGER NOT NULL
);
CREATE INDEX mail_requests_by_digest ON mail_requests (digest);
CREATE INDEX mail_requests_by_expiry ON mail_requests (expires_at);
