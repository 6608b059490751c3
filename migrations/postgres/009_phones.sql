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
ALTER TABLE tokens ADD COLUMN push_removed BIGINT;
CREATE UNIQUE INDEX channels_by_log_in ON channels (token_digest) WHERE token_digest IS NOT NULL;
CREATE INDEX channels_by_endpoint ON channels (target) WHERE token_digest IS NOT NULL;
CREATE INDEX channels_due_by_lane ON channels (
    (CASE WHEN kind = 'email' THEN 0 WHEN failures <> 0 THEN 2 WHEN kind = 'push' THEN 3 ELSE 1 END),
    due_at
) WHERE due_at IS NOT NULL;

-- Devices

ALTER TABLE tokens ADD COLUMN browser TEXT COLLATE "C";
ALTER TABLE tokens ADD COLUMN platform TEXT COLLATE "C";
ALTER TABLE tokens ADD COLUMN seen_at BIGINT;

CREATE TABLE log_in_links (
    digest TEXT COLLATE "C" PRIMARY KEY,
    token_digest TEXT COLLATE "C" NOT NULL,
    expires_at BIGINT NOT NULL
);
CREATE INDEX log_in_links_by_expiry ON log_in_links (expires_at);

-- Changes, for /me/sync

-- The triggers also follow servers of the release before.
CREATE TABLE player_changes (
    user_id TEXT COLLATE "C" NOT NULL,
    number BIGINT NOT NULL,
    game_id TEXT COLLATE "C" NOT NULL,
    mark BIGINT NOT NULL DEFAULT random() * 9e18,
    PRIMARY KEY (user_id, number)
);
INSERT INTO player_changes SELECT user_id, 1, min(game_id) FROM player_games GROUP BY user_id;

-- The triggers run at the commit, under the lock by which the news is numbered. So the numbers are in
-- the order of the commits, and no transaction waits here for one that waits for it.
CREATE FUNCTION note_player_changes(user_ids TEXT[], changed_id TEXT) RETURNS void
LANGUAGE plpgsql SET enable_seqscan = off AS $$
DECLARE
    player TEXT COLLATE "C";
    latest BIGINT;
BEGIN
    FOR player IN SELECT DISTINCT id FROM unnest(user_ids) id WHERE id IS NOT NULL LOOP
        PERFORM pg_advisory_xact_lock(1414680139, 3);
        SELECT number INTO latest FROM player_changes WHERE user_id = player
        ORDER BY number DESC LIMIT 1;
        INSERT INTO player_changes VALUES (player, coalesce(latest, 0) + 1, changed_id);
        IF latest >= 1000 THEN
            DELETE FROM player_changes WHERE user_id = player AND number = latest - 999;
        END IF;
    END LOOP;
END $$;

CREATE FUNCTION note_game() RETURNS trigger LANGUAGE plpgsql SET enable_seqscan = off AS $$
BEGIN
    PERFORM note_player_changes(ARRAY[OLD.host_id, NEW.host_id]
        || ARRAY(SELECT user_id FROM seats WHERE game_id = OLD.id), NEW.id);
    RETURN NULL;
END $$;

CREATE FUNCTION note_seat() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    PERFORM note_player_changes(ARRAY[OLD.user_id, NEW.user_id], NEW.game_id);
    RETURN NULL;
END $$;

-- A line is news to the others, and a mark to its own user.
CREATE FUNCTION note_chat() RETURNS trigger LANGUAGE plpgsql SET enable_seqscan = off AS $$
BEGIN
    PERFORM note_player_changes(ARRAY(
        SELECT user_id FROM player_games WHERE game_id = NEW.game_id
        AND status IN ('finished', 'aborted')
        AND (user_id = NEW.user_id) = (TG_TABLE_NAME = 'chat_marks')), NEW.game_id);
    RETURN NULL;
END $$;

CREATE CONSTRAINT TRIGGER note_game_added AFTER INSERT ON games
INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION note_game();
CREATE CONSTRAINT TRIGGER note_game_changed AFTER UPDATE OF status, host_id, setup_id ON games
INITIALLY DEFERRED FOR EACH ROW
WHEN (NEW.status IN ('finished', 'aborted') OR OLD.status IN ('finished', 'aborted')
      OR NEW.host_id <> OLD.host_id)
EXECUTE FUNCTION note_game();
CREATE CONSTRAINT TRIGGER note_seat_added AFTER INSERT ON seats
INITIALLY DEFERRED FOR EACH ROW WHEN (NEW.user_id IS NOT NULL) EXECUTE FUNCTION note_seat();
CREATE CONSTRAINT TRIGGER note_seat_changed AFTER UPDATE OF user_id ON seats
INITIALLY DEFERRED FOR EACH ROW WHEN (NEW.user_id IS DISTINCT FROM OLD.user_id)
EXECUTE FUNCTION note_seat();
CREATE CONSTRAINT TRIGGER note_chat_line AFTER INSERT ON chat_lines
INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION note_chat();
CREATE CONSTRAINT TRIGGER note_chat_mark AFTER INSERT OR UPDATE ON chat_marks
INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION note_chat();

-- Clocks that stop at night

ALTER TABLE games ADD COLUMN stops_at_night BIGINT NOT NULL DEFAULT 0;
