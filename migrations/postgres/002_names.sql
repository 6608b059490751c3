-- As migrations/sqlite/007_names.sql.

ALTER TABLE users ADD COLUMN skeleton_typed TEXT COLLATE "C";
ALTER TABLE users ADD COLUMN skeleton_small TEXT COLLATE "C";
ALTER TABLE users ADD COLUMN skeletons_of TEXT COLLATE "C";
ALTER TABLE users ADD COLUMN skeletons_version BIGINT;
CREATE INDEX users_by_skeleton_typed ON users (skeleton_typed);
CREATE INDEX users_by_skeleton_small ON users (skeleton_small);
CREATE INDEX users_by_skeletons_version ON users (skeletons_version);
CREATE INDEX users_with_stale_skeletons ON users (id) WHERE coalesce(skeletons_of, '') <> name;

ALTER TABLE users ADD COLUMN seen_at BIGINT;
