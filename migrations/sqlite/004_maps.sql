-- Players' own maps. A row never changes, and no game refers to one: a game's setup has a copy.

CREATE TABLE maps (
    id TEXT PRIMARY KEY NOT NULL,
    owner_id TEXT NOT NULL REFERENCES users,
    name TEXT NOT NULL,
    ruleset TEXT,               -- NULL for a board with nothing on it
    cells INTEGER NOT NULL,     -- 0 for provinces that were typed, not painted
    provinces INTEGER NOT NULL,
    created_at INTEGER NOT NULL,
    content TEXT NOT NULL       -- JSON, with the hidden elements
);
CREATE INDEX maps_by_owner ON maps (owner_id, created_at, id);
