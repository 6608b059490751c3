import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { assertVerifies, turnkeep } from '../support/commands.js';
import { blob, saveRows, skipOnPostgres } from '../support/databases.js';
import { endTurn, PLAIN, play, seededRandom, startGame } from '../support/games.js';
import { BINARY, serverFor } from '../support/server.js';

/** A server with a game of 40 actions, and one each that is resigned and open. */
async function serverWithGames(t) {
  const server = await serverFor(t);
  const players = await server.guests(2);
  const game = await play(players, await startGame(players, { seed: 'v' }), seededRandom(1), 40);
  const resigned = await startGame(players);
  await players[0].post(`/games/${resigned.id}/resign`);
  await players[0].post('/games', { ruleset: 'sample', seats: [{ kind: 'me' }, { kind: 'open' }] });
  return { server, players, game, resigned };
}

const rewind = (server, { id }, version) =>
  server.admin.post(`/admin/games/${id}/rewind`, { version, reason: 'A repair' });

test('undo, rewind, resigning and aborting replay, beside the server', async (t) => {
  const { server, players, game } = await serverWithGames(t);
  await play(players, await rewind(server, game, 20), seededRandom(2), 3);
  const other = await play(
    players,
    await startGame(players, { options: PLAIN }),
    seededRandom(3),
    1,
  );
  await players[0].post(`/games/${other.id}/undo`);
  await server.admin.post(`/admin/games/${other.id}/abort`, {});
  assert.equal(await assertVerifies(server.db), 4);
});

test('each kind of damage is named, with its game', async (t) => {
  const { server, game, resigned } = await serverWithGames(t);
  await server.kill('SIGTERM');
  const restore = saveRows(server);
  const row = `WHERE id = '${game.id}'`;
  const entry = (version, { id } = game) => `WHERE game_id = '${id}' AND version = ${version}`;
  const first = `(SELECT snapshot FROM entries ${entry(3)})`;
  const at = (text, { id } = game) => new RegExp(`^Game ${id}: ${text}`, 'm');
  for (const [damage, message] of [
    [`UPDATE games SET state = ${first} ${row}`, at('Its state is not what its log')],
    [`UPDATE games SET state = ${blob('ff')} ${row}`, at('Its state, progress or seats cannot')],
    [`UPDATE games SET status = 'finished' ${row}`, at('Its state, progress or seats cannot')],
    [`UPDATE games SET seed = ${blob('00'.repeat(32))} ${row}`, at('Version 3: ')],
    [`UPDATE games SET rules_version = 99 ${row}`, at('This build lacks version 99')],
    [`UPDATE games SET version = 2000000000 ${row}`, at('It is at version 2000000000')],
    [`UPDATE entries SET snapshot = ${first} ${entry(32)}`, at('Version 32: Its snapshot is not')],
    [`UPDATE entries SET snapshot = NULL ${entry(3)}`, at('Version 3: Its snapshot is missing')],
    [`UPDATE entries SET action = '{"action":"fly"}' ${entry(9)}`, at('Version 9: ')],
    [`UPDATE entries SET seat = 77 ${entry(9)}`, at('Version 9: Seat 77')],
    [`UPDATE entries SET progress = ${blob('00')} ${entry(9)}`, at('Version 9: Its progress')],
    [`UPDATE entries SET version = 900 ${entry(9)}`, at('Version 9 is missing')],
    [`UPDATE entries SET seat = 1 ${entry(3, resigned)}`, at('Version 3: .* result', resigned)],
    [`DELETE FROM entries ${entry(9)}`, at('It is at version 43, but its log has 42')],
    ['UPDATE setups SET definition = definition || \' \'', at('Its setup .* changed')],
    [`DELETE FROM games ${row}`, /^Database: There is history of a game that is missing/m],
    ['DELETE FROM users WHERE admin = 0', /^Database: Rows of seats that refer to missing users/m],
    ['DELETE FROM service', /^Database: The table service/m],
  ]) {
    restore();
    server.sql(damage);
    const { status, stdout } = await turnkeep('verify', '--db', server.db);
    assert.match(stdout, message);
    assert.equal(status, 1, damage);
  }
});

test('a torn page is found, and not backed up', async (t) => {
  if (skipOnPostgres(t, "It is about SQLite's file.")) return;
  const { server } = await serverWithGames(t);
  await server.kill('SIGTERM');
  const [{ page, size }] = server.sql(
    `SELECT rootpage AS page, page_size AS size FROM sqlite_master, pragma_page_size
     WHERE name = 'games_by_age'`,
  );
  writeFileSync(server.db, readFileSync(server.db).fill(7, (page - 1) * size, page * size));
  const verified = await turnkeep('verify', '--db', server.db);
  assert.deepEqual([verified.status, /^Database: /m.test(verified.stdout)], [1, true]);
  const { status, stderr } = await turnkeep('backup', '--db', server.db, `${server.db}.copy`);
  assert.deepEqual([status, readdirSync(server.folder)], [1, ['turnkeep.db']]);
  assert.match(stderr, /the database is damaged/);
});

test('damage that an admin has dealt with is told, but is no fault', async (t) => {
  const { server, players, game } = await serverWithGames(t);
  const other = await endTurn(players[0], await startGame(players));
  server.sql(`UPDATE entries SET action = '{}' WHERE game_id = '${game.id}' AND version = 9
              OR game_id = '${other.id}' AND kind = 'action'`);
  await rewind(server, game, 40);
  assert.match((await turnkeep('verify', '--db', server.db)).stdout, /: 2 faults\.\n$/);
  await rewind(server, game, 8);
  await server.admin.post(`/admin/games/${other.id}/abort`, {});
  const { status, stdout } = await turnkeep('verify', '--db', server.db);
  assert.match(stdout, /Version 9: .* The rewind at version 45 mended it\./);
  assert.match(stdout, /Version 3: .* It has been aborted\./);
  assert.equal(status, 0);
});

test('it changes nothing, even after a crash', async (t) => {
  if (skipOnPostgres(t, "It is about SQLite's file.")) return;
  const { server } = await serverWithGames(t);
  await server.kill();
  const files = () => [server.db, `${server.db}-wal`].map((name) => readFileSync(name));
  const before = files();
  assert.equal(await assertVerifies(server.db), 3);
  assert.deepEqual(files(), before);
});

test('a terminal is shown a bar', { skip: !existsSync('/dev/pts/ptmx') }, async (t) => {
  const { server } = await serverWithGames(t);
  const command = `'${BINARY}' verify --db '${server.db}'`;
  const shown = execFileSync('script', ['-qec', command, '/dev/null'], { encoding: 'utf8' });
  assert.match(shown, /Replaying the games \[#+-+\] +33%.*\r.\[KChecked 3 games/s);
});

test("a file that is missing, empty or not Turnkeep's is a failure", async (t) => {
  if (skipOnPostgres(t, "It is about SQLite's file.")) return;
  const server = await serverFor(t);
  const file = path.join(server.folder, 'other.db');
  for (const [prepare, message] of [
    [() => {}, /other\.db: No such file/],
    [() => writeFileSync(file, ''), /other\.db is empty/],
    [() => execFileSync('sqlite3', [file, 'CREATE TABLE a (b)']), /another program's/],
    [() => writeFileSync(file, 'A shopping list.\n'.repeat(500)), /not a database/],
  ]) {
    prepare();
    for (const args of [['verify'], ['backup', `${file}.copy`]]) {
      const { status, stdout, stderr } = await turnkeep(...args, '--db', file);
      assert.deepEqual([status, stdout], [1, '']);
      assert.match(stderr, message);
    }
  }
});
