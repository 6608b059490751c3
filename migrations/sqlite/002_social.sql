CREATE TABLE chat_lines (
    game_id TEXT NOT NULL REFERENCES games,
    id INTEGER NOT NULL, -- from 1 in each game
    user_id TEXT NOT NULL REFERENCES users,
    seat INTEGER NOT NULL,
    at INTEGER NOT NULL,
    text TEXT, -- NULL once its author is deleted; the row stays so that its id is not used again
    PRIMARY KEY (game_id, id)
) WITHOUT ROWID;
CREATE INDEX chat_lines_by_user ON chat_lines (user_id, game_id);

CREATE TABLE chat_marks (
    user_id TEXT NOT NULL REFERENCES users,
    game_id TEXT NOT NULL REFERENCES games,
    last_read INTEGER NOT NULL,
    PRIMARY KEY (user_id, game_id)
) WITHOUT ROWID;

CREATE TABLE mutes (
    user_id TEXT NOT NULL REFERENCES users,
    muted_id TEXT NOT NULL REFERENCES users,
    created_at INTEGER NOT NULL,
    PRIMARY KEY (user_id, muted_id)
) WITHOUT ROWID;
CREATE INDEX mutes_by_muted ON mutes (muted_id);

CREATE TABLE notes (
    user_id TEXT NOT NULL REFERENCES users,
    game_id TEXT NOT NULL REFERENCES games,
    text TEXT, -- NULL once cleared
    updated_at INTEGER NOT NULL,
    PRIMARY KEY (user_id, game_id)
);

-- Figures are in billionths, so that a change can be taken back exactly. A row is always a
-- newcomer's figures plus the user's rating_changes in that ruleset.
CREATE TABLE ratings (
    user_id TEXT NOT NULL REFERENCES users,
    ruleset TEXT NOT NULL,
    mu INTEGER NOT NULL,
    sigma INTEGER NOT NULL,
    rating INTEGER NOT NULL, -- follows from those two
    games INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    PRIMARY KEY (user_id, ruleset)
) WITHOUT ROWID;
CREATE INDEX ratings_in_order ON ratings (ruleset, rating, user_id);

-- What each finished game added.
CREATE TABLE rating_changes (
    user_id TEXT NOT NULL REFERENCES users,
    game_id TEXT NOT NULL REFERENCES games,
    mu INTEGER NOT NULL,
    sigma INTEGER NOT NULL,
    won INTEGER NOT NULL,
    PRIMARY KEY (user_id, game_id)
) WITHOUT ROWID;
