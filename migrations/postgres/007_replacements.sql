-- Each load of a game asks whether a seat has changed hands. `departures` cannot say, as it lacks
-- those that an earlier schema imported.
CREATE INDEX replacements ON entries (game_id, kind) WHERE kind = 'replaced';
