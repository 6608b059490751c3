-- The games in Lua that the host has added. sqlite/013_scripts.sql explains the columns.
CREATE TABLE scripts (
    ruleset TEXT COLLATE "C" NOT NULL,
    version BIGINT NOT NULL,
    digest TEXT COLLATE "C" NOT NULL,
    added_at BIGINT NOT NULL,
    withdrawn_at BIGINT,
    PRIMARY KEY (ruleset, version)
);

CREATE TABLE script_contents (
    id TEXT COLLATE "C" PRIMARY KEY,
    content BYTEA
);

CREATE TABLE script_files (
    digest TEXT COLLATE "C" NOT NULL,
    path TEXT COLLATE "C" NOT NULL,
    content_id TEXT COLLATE "C" NOT NULL REFERENCES script_contents,
    PRIMARY KEY (digest, path)
);
