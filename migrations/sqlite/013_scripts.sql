-- The games in Lua that the host has added. No row is ever deleted, since tables keep their version.
CREATE TABLE scripts (
    ruleset TEXT NOT NULL,
    version INTEGER NOT NULL, -- from 1, with no gaps
    digest TEXT NOT NULL,     -- of all its files
    added_at INTEGER NOT NULL,
    withdrawn_at INTEGER,     -- in its newest version: since then it has had no new tables
    PRIMARY KEY (ruleset, version)
);

-- Versions share the files that have not changed.
CREATE TABLE script_contents (
    id TEXT PRIMARY KEY NOT NULL, -- a digest of the content
    content BLOB                  -- NULL if it is empty
);

CREATE TABLE script_files (
    digest TEXT NOT NULL, -- as in `scripts`
    path TEXT NOT NULL,
    content_id TEXT NOT NULL REFERENCES script_contents,
    PRIMARY KEY (digest, path)
);
