ALTER TABLE games ADD COLUMN attendance BLOB; -- server/play/attendance_record.c
ALTER TABLE games ADD COLUMN never_acted INTEGER NOT NULL DEFAULT 0; -- a bit for each seat
UPDATE games SET never_acted = (
    SELECT coalesce(sum(1 << s.seat), 0) FROM seats s WHERE s.game_id = games.id AND NOT EXISTS (
        SELECT 1 FROM entries e WHERE e.game_id = s.game_id AND e.seat = s.seat
        AND e.kind = 'action' AND coalesce(e.detail, '') NOT LIKE '%"auto":true%'))
WHERE status = 'active' AND rated = 1;

-- An imported copy that waits for its original to end.
ALTER TABLE games ADD COLUMN held INTEGER NOT NULL DEFAULT 0;

-- Whoever gave up a seat or an invitation, or was put out of it.
CREATE TABLE departures (
    game_id TEXT NOT NULL,
    version INTEGER NOT NULL, -- the first without them
    seat INTEGER NOT NULL,
    kind TEXT NOT NULL,       -- of the seat, until then
    user_id TEXT,             -- NULL for a bot, or if it is not known who it was
    bot_level INTEGER NOT NULL,
    PRIMARY KEY (game_id, version)
) WITHOUT ROWID;
-- Of earlier replacements, only the audit log knows whom they replaced. They are matched from the
-- last, since a game that was imported may begin with some that it does not know.
INSERT INTO departures
SELECT e.game_id, e.version, e.seat, 'human', a.user_id, 0
FROM (SELECT game_id, version, seat, row_number() OVER (PARTITION BY game_id ORDER BY version DESC) AS nth
      FROM entries WHERE kind = 'replaced'
      AND game_id IN (SELECT game_id FROM audit WHERE act = 'replace')) e
LEFT JOIN (SELECT game_id, user_id, row_number() OVER (PARTITION BY game_id ORDER BY id DESC) AS nth
           FROM audit WHERE act = 'replace') a ON a.game_id = e.game_id AND a.nth = e.nth;

CREATE INDEX banned_users ON users (id) WHERE banned_at IS NOT NULL;
-- The server looks again at games that a ban, a deletion or a vacation now treats otherwise.
UPDATE games SET due_at = 0 WHERE status IN ('open', 'active') AND (
    host_id IN (SELECT id FROM users WHERE banned_at IS NOT NULL OR deleted = 1)
    OR id IN (SELECT s.game_id FROM seats s JOIN users u ON u.id = s.user_id
              WHERE u.banned_at IS NOT NULL OR u.vacation_until > (SELECT seen_at FROM service)));
