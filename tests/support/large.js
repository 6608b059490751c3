// The largest things that the limits allow, and players with very many games.

import { isPostgres } from './postgres.js';

const cellId = (index, length) => String(index).padStart(length, 'c');

/**
 * A board for the sample game, as heavy as a file of 1 MB can make it. Its cells have 64 sides and
 * share none, and the file says that they lie in a square grid.
 * `name` tells one from another.
 */
export function largeBoard(name, { across = 32, idLength = 1, sides = 64 } = {}) {
  const count = across * across;
  const cells = Array.from({ length: count }, (_, index) => {
    const [column, row] = [index % across, Math.floor(index / across)];
    const polygon = Array.from({ length: sides }, (_, corner) => {
      const angle = (2 * Math.PI * corner) / sides;
      const at = (place, offset) => 300 * place + 150 + Math.round(140 * offset);
      return [at(column, Math.cos(angle)), at(row, Math.sin(angle))];
    });
    const neighbors = [
      column > 0 && index - 1,
      column < across - 1 && index + 1,
      row > 0 && index - across,
      row < across - 1 && index + across,
    ].flatMap((other) => (other === false ? [] : [cellId(other, idLength)]));
    return { id: cellId(index, idLength), polygon, neighbors };
  });
  for (const cell of [cells[0], cells.at(-1)]) cell.elements = [{ type: 'home' }];
  return { name, cells };
}

/** One on which a state and a legal list each have more than 64 bytes for each cell. */
export function crowdedBoard(across = 32) {
  const file = largeBoard('Crowded', { across, idLength: 63, sides: 4 });
  for (const cell of file.cells) cell.elements ??= [{ type: 'gate' }];
  return file;
}

/** Copies a game `count` times, each a second older, with its seats but not its history. */
export function copyGame(server, id, count, prefix = 'copy') {
  const copy = (table, key, changes) => {
    const [row] = server.sql(`SELECT * FROM ${table} WHERE ${key} = '${id}' LIMIT 1`);
    const columns = Object.keys(row);
    return `WITH RECURSIVE numbers (n) AS
              (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < ${count})
            INSERT INTO ${table} (${columns}) SELECT ${columns.map((it) => changes[it] ?? it)}
            FROM numbers, ${table} WHERE ${key} = '${id}';`;
  };
  const newId = `'${prefix}' || n`;
  const older = (column) => `${column} - 1000 * CAST(n AS BIGINT)`;
  const times = { created_at: older('created_at'), updated_at: older('updated_at') };
  server.sql(copy('games', 'id', { id: newId, ...times }));
  server.sql(copy('seats', 'game_id', { game_id: newId }));
  // There, `server.sql` sets off no triggers.
  if (isPostgres(server.db))
    server.sql(`INSERT INTO player_games SELECT DISTINCT * FROM player_games_source
                ON CONFLICT DO NOTHING`);
}
