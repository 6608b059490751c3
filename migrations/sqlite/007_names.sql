-- What a name looks like: see server/runtime/looks.h. Not unique, since older names may be alike.
ALTER TABLE users ADD COLUMN skeleton_typed TEXT;
ALTER TABLE users ADD COLUMN skeleton_small TEXT;
-- The name and the version of ICU that they were made from. The server makes them anew if either
-- has changed.
ALTER TABLE users ADD COLUMN skeletons_of TEXT;
ALTER TABLE users ADD COLUMN skeletons_version INTEGER;
CREATE INDEX users_by_skeleton_typed ON users (skeleton_typed);
CREATE INDEX users_by_skeleton_small ON users (skeleton_small);
CREATE INDEX users_by_skeletons_version ON users (skeletons_version);
CREATE INDEX users_with_stale_skeletons ON users (id) WHERE coalesce(skeletons_of, '') <> name;

-- A guest's last visit, to the hour. It is NULL until the server first makes the row's skeletons.
ALTER TABLE users ADD COLUMN seen_at INTEGER;
