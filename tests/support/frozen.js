// The frozen databases, of the project and of each game. They may hold games that this build lacks.

import assert from 'node:assert/strict';
import { existsSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { turnkeep } from './commands.js';
import { SHELF } from './games.js';
import { inProject } from './installed.js';
import { loadDump } from './postgres.js';
import { DATABASE, serverFor } from './server.js';

export const OLD_DATABASE = `tests/frozen/${DATABASE === 'postgres' ? 'postgres-1' : 'schema-6'}`;

const read = (name, kind) => gunzipSync(readFileSync(inProject(`${name}.${kind}.gz`)));

/** Paths from the top of the project, less the ending. `kind` is db, sql or json. */
export function frozenNames(kind) {
  const homes = ['tests', ...SHELF.map((id) => `games/${id}/tests`)];
  return homes
    .map((home) => `${home}/frozen`)
    .filter((folder) => existsSync(inProject(folder)))
    .flatMap((folder) => readdirSync(inProject(folder)).map((file) => `${folder}/${file}`))
    .flatMap((file) => file.match(`.*(?=\\.${kind}\\.gz$)`) ?? []);
}

/** What its players saw, and how its games are to go on. */
export const recordOf = (name) => JSON.parse(read(name, 'json'));

/**
 * A server that has yet to start on that database, at the time that it was frozen. `whileFresh` is
 * given it before, with a new database.
 */
export async function thawedServer(test, name, whileFresh = () => {}) {
  const server = await serverFor(test, { fakeClock: true });
  whileFresh(server);
  await server.kill('SIGTERM');
  if (DATABASE === 'sqlite') writeFileSync(server.db, read(name, 'db'));
  else loadDump(server.db, read(name, 'sql'));
  server.now = recordOf(name).now;
  return server;
}

/** The ids of the games whose rules are gone. This and the next use only `db` and `sql`. */
export function gamesOffTheShelf(server) {
  const games = server.sql('SELECT id, ruleset FROM games');
  return games.filter(({ ruleset }) => !SHELF.includes(ruleset)).map(({ id }) => id);
}

/** Fails if `turnkeep verify` has more to say than that the rules of those are missing. */
export async function assertShelvedGamesVerify(server) {
  const { stdout, stderr } = await turnkeep('verify', '--db', server.db);
  const lines = (stdout + stderr).trimEnd().split('\n');
  assert.match(lines.pop(), /^Checked \d+ games? and \d+ versions?: \d+ faults?\.$/);
  const blamed = lines.map((line) => /^Game (\w+): This build lacks/.exec(line)?.[1] ?? line);
  assert.deepEqual(blamed.sort(), gamesOffTheShelf(server).sort());
}
