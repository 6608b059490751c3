-- migrations/sqlite/009_receiving_hosts.sql explains these.
CREATE TABLE held_hosts (
    name TEXT COLLATE "C" PRIMARY KEY,
    held_until BIGINT NOT NULL,
    refusals BIGINT NOT NULL
);

CREATE TABLE host_queues (
    channel_id TEXT COLLATE "C" PRIMARY KEY REFERENCES channels ON DELETE CASCADE,
    host TEXT COLLATE "C" NOT NULL,
    since BIGINT NOT NULL
);
CREATE INDEX host_queues_in_order ON host_queues (host, since);
