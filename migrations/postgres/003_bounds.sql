-- As migrations/sqlite/*_bounds.sql. The triggers also follow what servers of the release before
-- write.

CREATE TABLE parts (
    id TEXT COLLATE "C" PRIMARY KEY,
    added_by TEXT COLLATE "C",
    size BIGINT NOT NULL,
    content TEXT COLLATE "C" NOT NULL
);
CREATE INDEX parts_by_adder ON parts (added_by, size) WHERE added_by IS NOT NULL;

CREATE TABLE setup_parts (
    setup_id TEXT COLLATE "C" NOT NULL REFERENCES setups ON DELETE CASCADE,
    position BIGINT NOT NULL,
    part_id TEXT COLLATE "C" NOT NULL REFERENCES parts ON DELETE CASCADE,
    PRIMARY KEY (setup_id, position)
);
CREATE INDEX setup_parts_by_part ON setup_parts (part_id);
CREATE INDEX games_by_setup ON games (setup_id);

CREATE TABLE left_tables (
    game_id TEXT COLLATE "C" PRIMARY KEY,
    left_at BIGINT NOT NULL
);
CREATE INDEX left_tables_by_age ON left_tables (left_at);

CREATE TABLE player_games (
    game_id TEXT COLLATE "C" NOT NULL,
    user_id TEXT COLLATE "C" NOT NULL,
    status TEXT COLLATE "C" NOT NULL,
    standing TEXT COLLATE "C" NOT NULL,
    ruleset TEXT COLLATE "C" NOT NULL,
    recency BIGINT NOT NULL,
    PRIMARY KEY (game_id, user_id)
);
CREATE INDEX player_games_in_order ON player_games (user_id, status, standing, recency, game_id);
CREATE INDEX player_games_by_ruleset
ON player_games (user_id, status, standing, ruleset, recency, game_id);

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

-- A copy fills the tables in one transaction, so a plan made for empty ones must suit full ones.
CREATE FUNCTION refresh_player_games(changed_id TEXT) RETURNS void
LANGUAGE plpgsql SET enable_seqscan = off AS $$
BEGIN
    DELETE FROM player_games WHERE game_id = changed_id COLLATE "C";
    INSERT INTO player_games
    SELECT DISTINCT * FROM player_games_source WHERE game_id = changed_id COLLATE "C";
END $$;

CREATE FUNCTION follow_game() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    PERFORM refresh_player_games(NEW.id);
    IF NEW.status = 'aborted' AND NEW.state IS NULL THEN
        INSERT INTO left_tables VALUES (NEW.id, NEW.updated_at) ON CONFLICT DO NOTHING;
    END IF;
    RETURN NULL;
END $$;

CREATE FUNCTION follow_seat() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    PERFORM refresh_player_games(NEW.game_id);
    RETURN NULL;
END $$;

CREATE TRIGGER game_added AFTER INSERT ON games FOR EACH ROW EXECUTE FUNCTION follow_game();
CREATE TRIGGER game_changed AFTER UPDATE OF status, host_id, private ON games FOR EACH ROW
WHEN (NEW.status <> OLD.status OR NEW.host_id <> OLD.host_id OR NEW.private <> OLD.private
      OR NEW.status IN ('finished', 'aborted'))
EXECUTE FUNCTION follow_game();
CREATE TRIGGER seat_added AFTER INSERT ON seats FOR EACH ROW WHEN (NEW.user_id IS NOT NULL)
EXECUTE FUNCTION follow_seat();
CREATE TRIGGER seat_changed AFTER UPDATE OF user_id ON seats FOR EACH ROW
WHEN (NEW.user_id IS DISTINCT FROM OLD.user_id) EXECUTE FUNCTION follow_seat();
