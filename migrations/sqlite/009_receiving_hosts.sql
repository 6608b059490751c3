-- The hosts of ntfy and Discord that are to be sent nothing for now.
CREATE TABLE held_hosts (
    name TEXT PRIMARY KEY NOT NULL, -- the kind of channel, and its URL's host: 'ntfy ntfy.sh'
    held_until INTEGER NOT NULL,    -- by a 429, or by a delivery under way
    refusals INTEGER NOT NULL       -- 429s in a row
) WITHOUT ROWID;

-- The channels that wait for such a host.
CREATE TABLE host_queues (
    channel_id TEXT PRIMARY KEY NOT NULL REFERENCES channels ON DELETE CASCADE,
    host TEXT NOT NULL,
    since INTEGER NOT NULL
) WITHOUT ROWID;
CREATE INDEX host_queues_in_order ON host_queues (host, since);
