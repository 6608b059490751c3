-- What a player calls one of their seats. It counts only while the seat is still theirs, since a
-- server of an earlier schema leaves it behind when it moves them.
ALTER TABLE seats ADD COLUMN nickname TEXT COLLATE "C";
ALTER TABLE seats ADD COLUMN nicknamed_by TEXT COLLATE "C";

-- For a player with several seats. A seat that has no row here reads its player's row of `notes`.
CREATE TABLE seat_notes (
    user_id TEXT COLLATE "C" NOT NULL REFERENCES users,
    game_id TEXT COLLATE "C" NOT NULL REFERENCES games,
    seat INTEGER NOT NULL,
    text TEXT COLLATE "C", -- NULL once cleared
    updated_at BIGINT NOT NULL,
    PRIMARY KEY (user_id, game_id, seat)
);

-- A server of an earlier schema deletes an account without knowing of either.
CREATE FUNCTION forget_seats_of_user() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    DELETE FROM seat_notes WHERE user_id = NEW.id;
    UPDATE seats SET nickname = NULL, nicknamed_by = NULL WHERE user_id = NEW.id AND nickname IS NOT NULL;
    RETURN NULL;
END $$;
CREATE TRIGGER user_deleted AFTER UPDATE OF deleted ON users
FOR EACH ROW WHEN (NEW.deleted = 1) EXECUTE FUNCTION forget_seats_of_user();
