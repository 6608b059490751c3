-- What lets several processes share a database.

-- It moves with every change to the row but a lease's, even one that makes no new version.
ALTER TABLE games ADD COLUMN revision INTEGER NOT NULL DEFAULT 0;
-- The server that sees to what is due in the game. Only PostgreSQL has several.
ALTER TABLE games ADD COLUMN lessee TEXT;
ALTER TABLE games ADD COLUMN leased_until INTEGER NOT NULL DEFAULT 0;

-- What each recent transaction changed, for the processes that have a copy of it in memory.
CREATE TABLE news (
    id INTEGER PRIMARY KEY NOT NULL, -- in the order of their commits, with no gaps
    at INTEGER NOT NULL,
    items BLOB NOT NULL              -- server/store/news/news_items.c
);
