-- A banned user's tokens are kept and refused, so that lifting the ban brings back even a guest.
ALTER TABLE users ADD COLUMN banned_at INTEGER;
ALTER TABLE users ADD COLUMN ban_reason TEXT;
ALTER TABLE users ADD COLUMN invitation_id TEXT; -- the one that let them in
CREATE INDEX users_by_age ON users (created_at, id);
CREATE INDEX maps_by_age ON maps (created_at, id);

-- What lets a newcomer in while registration is by invitation.
CREATE TABLE invitations (
    id TEXT PRIMARY KEY NOT NULL,
    digest TEXT NOT NULL UNIQUE, -- of its code
    note TEXT,
    uses_left INTEGER NOT NULL,  -- 0 once it is withdrawn
    created_at INTEGER NOT NULL,
    expires_at INTEGER NOT NULL
) WITHOUT ROWID;

-- What admins have done and seen. Rows are only added. Nothing here is a foreign key, so that a
-- damaged row elsewhere cannot keep an act from being recorded.
CREATE TABLE audit (
    id INTEGER PRIMARY KEY NOT NULL, -- from 1, with no gaps
    at INTEGER NOT NULL,
    admin_id TEXT,                   -- NULL for the command line
    act TEXT NOT NULL,
    game_id TEXT,
    user_id TEXT,                    -- whom it was done to
    reason TEXT,
    detail TEXT                      -- a JSON object
);
CREATE INDEX audit_by_game ON audit (game_id, id) WHERE game_id IS NOT NULL;
CREATE INDEX audit_by_user ON audit (user_id, id) WHERE user_id IS NOT NULL;
