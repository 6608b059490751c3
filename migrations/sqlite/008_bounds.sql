-- The large members of setups' definitions, such as a map, each stored once.
CREATE TABLE parts (
    id TEXT PRIMARY KEY NOT NULL, -- a digest of its content
    added_by TEXT,                -- the host whose quota it counts against, if it is home-made
    size INTEGER NOT NULL,
    content TEXT NOT NULL
);
CREATE INDEX parts_by_adder ON parts (added_by, size) WHERE added_by IS NOT NULL;

-- What has been cut out of a setup's definition. A setup with no row here is stored whole.
CREATE TABLE setup_parts (
    setup_id TEXT NOT NULL REFERENCES setups ON DELETE CASCADE,
    position INTEGER NOT NULL, -- in the bytes that are left
    part_id TEXT NOT NULL REFERENCES parts ON DELETE CASCADE,
    PRIMARY KEY (setup_id, position)
) WITHOUT ROWID;
CREATE INDEX setup_parts_by_part ON setup_parts (part_id);
CREATE INDEX games_by_setup ON games (setup_id);

-- Triggers fill the two tables below, from `games` and `seats`. No move sets one off, but for a
-- game's last.

-- Tables that were called off before they started, until server/store/games/setup_sweep.c has seen to
-- their setups. It also adds the private games whose players have all deleted their accounts.
CREATE TABLE left_tables (
    game_id TEXT PRIMARY KEY NOT NULL,
    left_at INTEGER NOT NULL
) WITHOUT ROWID;
CREATE INDEX left_tables_by_age ON left_tables (left_at);

-- Each user's games, so that a list of some of them need not pass over the rest.
CREATE TABLE player_games (
    game_id TEXT NOT NULL,
    user_id TEXT NOT NULL,
    status TEXT NOT NULL,
    standing TEXT NOT NULL,   -- 'host' for one who has no seat; else the game's 'public' or 'private'
    ruleset TEXT NOT NULL,
    recency INTEGER NOT NULL, -- minus the time of its last change; true only once it is over
    PRIMARY KEY (game_id, user_id)
) WITHOUT ROWID;

CREATE VIEW player_games_source AS
SELECT g.id AS game_id, s.user_id, g.status,
       CASE g.private WHEN 0 THEN 'public' ELSE 'private' END AS standing, g.ruleset,
       -g.updated_at AS recency
FROM games g JOIN seats s ON s.game_id = g.id WHERE s.user_id IS NOT NULL
UNION ALL
SELECT g.id, g.host_id, g.status, 'host', g.ruleset, -g.updated_at FROM games g
WHERE NOT EXISTS (SELECT 1 FROM seats s WHERE s.game_id = g.id AND s.user_id = g.host_id);

INSERT INTO player_games SELECT DISTINCT * FROM player_games_source;
INSERT INTO left_tables SELECT id, updated_at FROM games WHERE status = 'aborted' AND state IS NULL;
CREATE INDEX player_games_in_order ON player_games (user_id, status, standing, recency, game_id);
CREATE INDEX player_games_by_ruleset
ON player_games (user_id, status, standing, ruleset, recency, game_id);

CREATE TRIGGER game_added AFTER INSERT ON games BEGIN
    DELETE FROM player_games WHERE game_id = NEW.id;
    INSERT INTO player_games SELECT DISTINCT * FROM player_games_source WHERE game_id = NEW.id;
    INSERT INTO left_tables SELECT NEW.id, NEW.updated_at
    WHERE NEW.status = 'aborted' AND NEW.state IS NULL ON CONFLICT DO NOTHING;
END;

CREATE TRIGGER game_changed AFTER UPDATE OF status, host_id, private ON games
WHEN NEW.status <> OLD.status OR NEW.host_id <> OLD.host_id OR NEW.private <> OLD.private
     OR NEW.status IN ('finished', 'aborted') BEGIN
    DELETE FROM player_games WHERE game_id = NEW.id;
    INSERT INTO player_games SELECT DISTINCT * FROM player_games_source WHERE game_id = NEW.id;
    INSERT INTO left_tables SELECT NEW.id, NEW.updated_at
    WHERE NEW.status = 'aborted' AND NEW.state IS NULL ON CONFLICT DO NOTHING;
END;

CREATE TRIGGER seat_added AFTER INSERT ON seats WHEN NEW.user_id IS NOT NULL BEGIN
    DELETE FROM player_games WHERE game_id = NEW.game_id;
    INSERT INTO player_games SELECT DISTINCT * FROM player_games_source WHERE game_id = NEW.game_id;
END;

CREATE TRIGGER seat_changed AFTER UPDATE OF user_id ON seats
WHEN NEW.user_id IS NOT OLD.user_id BEGIN
    DELETE FROM player_games WHERE game_id = NEW.game_id;
    INSERT INTO player_games SELECT DISTINCT * FROM player_games_source WHERE game_id = NEW.game_id;
END;
