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
-- 1 once a log-in's push channel was removed, and did not just expire. Its page then leaves it off.
ALTER TABLE tokens ADD COLUMN push_removed INTEGER;
CREATE UNIQUE INDEX channels_by_log_in ON channels (token_digest) WHERE token_digest IS NOT NULL;
CREATE INDEX channels_by_endpoint ON channels (target) WHERE token_digest IS NOT NULL;
-- So that a long queue in a full lane is never passed over. As LANE in server/store/notices/outbox.c.
CREATE INDEX channels_due_by_lane ON channels (
    (CASE WHEN kind = 'email' THEN 0 WHEN failures <> 0 THEN 2 WHEN kind = 'push' THEN 3 ELSE 1 END),
    due_at
) WHERE due_at IS NOT NULL;

-- Devices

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

-- Changes, for /me/sync

-- A user's 1,000 latest comings and goings at tables, and changes to their games that
-- are over. Triggers fill it. No move sets one off, but for a game's last.
CREATE TABLE player_changes (
    user_id TEXT NOT NULL,
    number INTEGER NOT NULL, -- from 1 for each user, in the order of the commits
    game_id TEXT NOT NULL,
    mark INTEGER NOT NULL,   -- random, since a restored backup uses its numbers again
    PRIMARY KEY (user_id, number)
) WITHOUT ROWID;
INSERT INTO player_changes
SELECT user_id, 1, min(game_id), random() FROM player_games GROUP BY user_id;

-- SQLite has no procedures, so the triggers below insert into this.
CREATE VIEW new_player_changes AS SELECT user_id, game_id FROM player_changes;
CREATE TRIGGER note_player_change INSTEAD OF INSERT ON new_player_changes
WHEN NEW.user_id IS NOT NULL BEGIN
    INSERT INTO player_changes SELECT NEW.user_id, coalesce(max(number), 0) + 1, NEW.game_id, random()
    FROM player_changes WHERE user_id = NEW.user_id;
    DELETE FROM player_changes WHERE user_id = NEW.user_id
    AND number = (SELECT max(number) FROM player_changes WHERE user_id = NEW.user_id) - 1000;
END;

CREATE TRIGGER note_game_added AFTER INSERT ON games BEGIN
    INSERT INTO new_player_changes VALUES (NEW.host_id, NEW.id);
END;

CREATE TRIGGER note_game_changed AFTER UPDATE OF status, host_id, setup_id ON games
WHEN NEW.status IN ('finished', 'aborted') OR OLD.status IN ('finished', 'aborted')
OR NEW.host_id <> OLD.host_id BEGIN
    INSERT INTO new_player_changes SELECT user_id, game_id FROM seats WHERE game_id = NEW.id
    UNION VALUES (OLD.host_id, NEW.id), (NEW.host_id, NEW.id);
END;

CREATE TRIGGER note_seat_added AFTER INSERT ON seats BEGIN
    INSERT INTO new_player_changes VALUES (NEW.user_id, NEW.game_id);
END;

CREATE TRIGGER note_seat_changed AFTER UPDATE OF user_id ON seats
WHEN NEW.user_id IS NOT OLD.user_id BEGIN
    INSERT INTO new_player_changes VALUES (OLD.user_id, NEW.game_id), (NEW.user_id, NEW.game_id);
END;

CREATE TRIGGER note_chat_line AFTER INSERT ON chat_lines BEGIN
    INSERT INTO new_player_changes SELECT user_id, game_id FROM player_games
    WHERE game_id = NEW.game_id AND user_id <> NEW.user_id AND status IN ('finished', 'aborted');
END;

CREATE TRIGGER note_chat_mark_added AFTER INSERT ON chat_marks BEGIN
    INSERT INTO new_player_changes SELECT user_id, game_id FROM player_games
    WHERE game_id = NEW.game_id AND user_id = NEW.user_id AND status IN ('finished', 'aborted');
END;

CREATE TRIGGER note_chat_mark_changed AFTER UPDATE ON chat_marks BEGIN
    INSERT INTO new_player_changes SELECT user_id, game_id FROM player_games
    WHERE game_id = NEW.game_id AND user_id = NEW.user_id AND status IN ('finished', 'aborted');
END;

-- Clocks that stop at night

-- 1 if each clock stands still during the night of its player: see server/play/night_clocks.h.
ALTER TABLE games ADD COLUMN stops_at_night INTEGER NOT NULL DEFAULT 0;
