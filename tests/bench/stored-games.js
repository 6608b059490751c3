// A database of many games, made by copying a few real ones under new ids and players.

import { execFileSync } from 'node:child_process';
import { withTurnkeepOn } from './systems.js';

const ACTIONS_EACH = 7;
const GAMES_PER_USER = 20;
// Of each twenty games, one is open, three are under way and the rest are over.
const STATUSES = ['open', ...Array(3).fill('active'), ...Array(16).fill('finished')];

const LETTERS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789';
const NEW_ID = `${Array(4).fill(`substr('${LETTERS}', abs(random() % 62) + 1, 1)`).join(' || ')}
                || hex(randomblob(6))`;

async function makeOriginal({ call }, players, status) {
  const seats = [{ kind: 'me' }, { kind: 'open' }];
  let game = await call('/games', { ruleset: 'mythotopia', seats }, players[0].token);
  const post = (route, body, seat) => call(`/games/${game.id}${route}`, body, players[seat].token);
  if (status === 'open') return game.id;
  game = await post('/join', {}, 1);
  for (let count = 0; count < ACTIONS_EACH; count++)
    game = await post('/actions', { action: 'pass' }, game.toMove[0]);
  if (status === 'finished') await post('/resign', {}, 0);
  return game.id;
}

function sql(db, statements) {
  return execFileSync('sqlite3', ['-bail', db], { input: statements, encoding: 'utf8' });
}

function copying(db, table, key, changes) {
  const columns = sql(db, `SELECT name FROM pragma_table_info('${table}')`).trim().split('\n');
  return `INSERT INTO ${table} SELECT ${columns.map((name) => changes[name] ?? `t.${name}`)}
          FROM copies c CROSS JOIN ${table} t ON t.${key} = c.original`;
}

/** Gives the token of a player who is in twenty of the games. */
export async function storeGames(db, count) {
  const { players, originals } = await withTurnkeepOn(db, async (server) => {
    const players = await Promise.all(['a', 'b'].map((name) => server.call('/guests', { name })));
    const made = STATUSES.map((status) => makeOriginal(server, players, status));
    return { players, originals: await Promise.all(made) };
  });
  const users = (2 * count) / GAMES_PER_USER;
  const userAt = (seat) => `'user' || ((2 * c.n + ${seat}) % ${users})`;
  const numbers = (limit) =>
    `WITH RECURSIVE numbers (n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM numbers LIMIT ${limit})`;
  const games = { id: 'c.id', host_id: userAt(0), created_at: 't.created_at - 1000 * (c.n + 1)' };
  const seats = { game_id: 'c.id', user_id: `iif(t.user_id IS NULL, NULL, ${userAt('t.seat')})` };
  sql(
    db,
    `PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -500000;
     CREATE TEMP TABLE copies (id PRIMARY KEY, n, original) WITHOUT ROWID;
     ${numbers(count - originals.length)} INSERT INTO copies
       SELECT ${NEW_ID}, n, '${JSON.stringify(originals)}' ->> (n % ${originals.length})
       FROM numbers;
     ${numbers(users)} INSERT INTO users (id, name, name_key, created_at)
       SELECT 'user' || n, 'user' || n, 'user' || n, 0 FROM numbers;
     ${copying(db, 'games', 'id', games)};
     ${copying(db, 'seats', 'game_id', seats)};
     ${copying(db, 'entries', 'game_id', { game_id: 'c.id' })};`,
  );
  execFileSync('sync', [db]);
  return players[0].token;
}
