-- A name from the IANA database, or NULL for UTC.
ALTER TABLE users ADD COLUMN time_zone TEXT;
-- Minutes after midnight there. If they are equal or NULL, there are no quiet hours.
ALTER TABLE users ADD COLUMN quiet_from INTEGER;
ALTER TABLE users ADD COLUMN quiet_to INTEGER;

-- Secrets that the server makes for itself. 'push' is the key that signs its pushes.
CREATE TABLE server_keys (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
) WITHOUT ROWID;

-- A push channel belongs to one log-in, and ends with it. Its `secret` holds the browser's keys.
ALTER TABLE channels ADD COLUMN token_digest TEXT REFERENCES tokens ON DELETE CASCADE ON UPDATE CASCADE;
-- The site's address, by which a push service could reach its host.
ALTER TABLE channels ADD COLUMN contact TEXT;
CREATE UNIQUE INDEX channels_by_log_in ON channels (token_digest) WHERE token_digest IS NOT NULL;
CREATE INDEX channels_by_endpoint ON channels (target) WHERE kind = 'push';
-- So that a long queue in a full lane is never passed over. As LANE in server/store/notices/outbox.c.
CREATE INDEX channels_due_by_lane ON channels (
    (CASE WHEN kind = 'email' THEN 0 WHEN failures <> 0 THEN 2 WHEN kind = 'push' THEN 3 ELSE 1 END),
    due_at
) WHERE due_at IS NOT NULL;

-- Devices ---------------------------------------------------------------------------------------

-- Of a log-in, such as 'Firefox' and 'Android'. NULL if it is not known.
ALTER TABLE tokens ADD COLUMN browser TEXT;
ALTER TABLE tokens ADD COLUMN platform TEXT;
ALTER TABLE tokens ADD COLUMN seen_at INTEGER; -- to within an hour; NULL stands for created_at

-- A link works only while the log-in that made it is in tokens. Expired ones go when one is added.
CREATE TABLE log_in_links (
    digest TEXT PRIMARY KEY NOT NULL,
    token_digest TEXT NOT NULL,
    expires_at INTEGER NOT NULL
) WITHOUT ROWID;
CREATE INDEX log_in_links_by_expiry ON log_in_links (expires_at);

-- Changes, for /me/sync -------------------------------------------------------------------------

-- Clocks that stop at night ---------------------------------------------------------------------
-- 1 if each clock stands still during the night of its player: see server/play/night_clocks.h.
ALTER TABLE games ADD COLUMN stops_at_night INTEGER NOT NULL DEFAULT 0;
