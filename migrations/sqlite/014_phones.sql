-- A name from the IANA database, or NULL for UTC.
ALTER TABLE users ADD COLUMN time_zone TEXT;
-- Minutes after midnight there. If they are equal, there are no quiet hours.
ALTER TABLE users ADD COLUMN quiet_from INTEGER NOT NULL DEFAULT 0;
ALTER TABLE users ADD COLUMN quiet_to INTEGER NOT NULL DEFAULT 0;

-- Devices ---------------------------------------------------------------------------------------

-- Changes, for /me/sync -------------------------------------------------------------------------

-- Clocks that stop at night ---------------------------------------------------------------------
