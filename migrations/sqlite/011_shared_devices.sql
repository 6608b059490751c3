-- What a player calls one of their seats. It counts only while the seat is still theirs.
ALTER TABLE seats ADD COLUMN nickname TEXT;
ALTER TABLE seats ADD COLUMN nicknamed_by TEXT;

-- For a player with several seats. A seat that has no row here reads its player's row of `notes`.
CREATE TABLE seat_notes (
    user_id TEXT NOT NULL REFERENCES users,
    game_id TEXT NOT NULL REFERENCES games,
    seat INTEGER NOT NULL,
    text TEXT, -- NULL once cleared
    updated_at INTEGER NOT NULL,
    PRIMARY KEY (user_id, game_id, seat)
);
