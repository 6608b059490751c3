-- migrations/sqlite/014_phones.sql explains these.
ALTER TABLE users ADD COLUMN time_zone TEXT COLLATE "C";
ALTER TABLE users ADD COLUMN quiet_from BIGINT;
ALTER TABLE users ADD COLUMN quiet_to BIGINT;

CREATE TABLE server_keys (
    name TEXT COLLATE "C" PRIMARY KEY,
    value TEXT COLLATE "C" NOT NULL
);

ALTER TABLE channels ADD COLUMN token_digest TEXT COLLATE "C"
REFERENCES tokens ON DELETE CASCADE ON UPDATE CASCADE;
ALTER TABLE channels ADD COLUMN contact TEXT COLLATE "C";
CREATE UNIQUE INDEX channels_by_log_in ON channels (token_digest) WHERE token_digest IS NOT NULL;
CREATE INDEX channels_by_endpoint ON channels (target) WHERE kind = 'push';
CREATE INDEX channels_due_by_lane ON channels (
    (CASE WHEN kind = 'email' THEN 0 WHEN failures <> 0 THEN 2 WHEN kind = 'push' THEN 3 ELSE 1 END),
    due_at
) WHERE due_at IS NOT NULL;

-- Devices ---------------------------------------------------------------------------------------

ALTER TABLE tokens ADD COLUMN browser TEXT COLLATE "C";
ALTER TABLE tokens ADD COLUMN platform TEXT COLLATE "C";
ALTER TABLE tokens ADD COLUMN seen_at BIGINT;

CREATE TABLE log_in_links (
    digest TEXT COLLATE "C" PRIMARY KEY,
    token_digest TEXT COLLATE "C" NOT NULL,
    expires_at BIGINT NOT NULL
);
CREATE INDEX log_in_links_by_expiry ON log_in_links (expires_at);

-- Changes, for /me/sync -------------------------------------------------------------------------

-- Clocks that stop at night ---------------------------------------------------------------------
ALTER TABLE games ADD COLUMN stops_at_night BIGINT NOT NULL DEFAULT 0;
