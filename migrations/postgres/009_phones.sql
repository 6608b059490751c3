-- migrations/sqlite/014_phones.sql explains these.
ALTER TABLE users ADD COLUMN time_zone TEXT COLLATE "C";
ALTER TABLE users ADD COLUMN quiet_from BIGINT NOT NULL DEFAULT 0;
ALTER TABLE users ADD COLUMN quiet_to BIGINT NOT NULL DEFAULT 0;

-- Devices ---------------------------------------------------------------------------------------

-- Changes, for /me/sync -------------------------------------------------------------------------

-- Clocks that stop at night ---------------------------------------------------------------------
