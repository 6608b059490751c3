// A database that fails, or is not fit for use. tests/faults/ has the kills and power cuts.

import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { test } from 'node:test';
import { assertRefused } from '../support/client.js';
import { fillDisk, skipOnPostgres } from '../support/databases.js';
import { endTurn, startGame } from '../support/games.js';
import { BINARY, serverFor } from '../support/server.js';

function assertWillNotServe(db, message) {
  const args = ['serve', '--listen', '127.0.0.1:0', '--db', db];
  const { status, stdout, stderr } = spawnSync(BINARY, args, { encoding: 'utf8', timeout: 30_000 });
  assert.deepEqual([status, stdout], [1, '']);
  assert.match(stderr, message);
}

test('on a full disk, writes are refused and change nothing; then play goes on', async (t) => {
  const server = await serverFor(t, { fakeClock: true });
  const players = await server.guests(2);
  const game = await startGame(players);
  const readiness = async () =>
    (await server.anonymous.send('GET', '/readyz', undefined, { prefix: '' })).status;
  await server.settle();
  const makeRoom = fillDisk(server);
  const reply = players[0].send('POST', `/games/${game.id}/actions`, { action: 'endTurn' });
  assert.equal((await assertRefused(reply, 503, 'storeFailed')).headers['retry-after'], '1');
  assert.deepEqual([await players[1].get(`/games/${game.id}`), await readiness()], [game, 503]);
  makeRoom();
  assert.equal((await endTurn(players[0], game)).version, game.version + 1);
  assert.equal(await readiness(), 200);
});

test('clocks stand still while the disk is full, since nobody can move', async (t) => {
  const server = await serverFor(t, { fakeClock: true });
  const players = await server.guests(2);
  const game = await startGame(players, { clock: { perTurnSeconds: 100, onTimeout: 'resign' } });
  await server.advance(40);
  const makeRoom = fillDisk(server);
  await server.advance(50);
  await server.advance(5);
  makeRoom();
  await server.advance(10);
  await server.restart();
  const { status, deadline } = await players[0].get(`/games/${game.id}`);
  assert.deepEqual([status, Date.parse(deadline) - server.now], ['active', 50_000]);
});

test('a write that fails does not take its batch with it', async (t) => {
  const server = await serverFor(t);
  const players = await server.guests(2);
  const games = await Promise.all(Array.from({ length: 12 }, () => startGame(players)));
  server.sql(`INSERT INTO entries (game_id, version, kind, seat, at, progress)
              VALUES ('${games[6].id}', ${games[6].version + 1}, 'action', 0, 0, '')`);
  const pass = ({ id }) => players[0].send('POST', `/games/${id}/actions`, { action: 'pass' });
  const statuses = (await Promise.all(games.map(pass))).map(({ status }) => status);
  assert.deepEqual(
    statuses,
    games.map((_, index) => (index === 6 ? 503 : 200)),
  );
  assert.deepEqual(server.sql('SELECT count(*) AS n FROM games WHERE version = 3'), [{ n: 11 }]);
});

test('the file is private, logs ahead, and takes no second server', async (t) => {
  if (skipOnPostgres(t, "It is about SQLite's file.")) return;
  const server = await serverFor(t);
  assert.equal(statSync(server.db).mode & 0o777, 0o600);
  assert.deepEqual(server.sql('PRAGMA journal_mode'), [{ journal_mode: 'wal' }]);
  assertWillNotServe(server.db, /Another Turnkeep server is using/);
  await server.guest();
});

test("a newer release's database, or another program's file, is refused untouched", async (t) => {
  if (skipOnPostgres(t, 'tests/cluster/starting.test.js has its like.')) return;
  const server = await serverFor(t);
  await server.kill('SIGTERM');
  for (const [prepare, message] of [
    [() => server.sql('PRAGMA user_version = 9999'), /newer Turnkeep \(schema 9999/],
    [() => server.sql('PRAGMA application_id = 0; PRAGMA user_version = 0'), /another program's/],
    [() => writeFileSync(server.db, 'A shopping list.\n'.repeat(500)), /not a database/],
  ]) {
    prepare();
    const before = readFileSync(server.db);
    assertWillNotServe(server.db, message);
    assert.ok(readFileSync(server.db).equals(before));
  }
  assertWillNotServe(`${server.folder}/missing/turnkeep.db`, /missing.*No such file/);
});

test('a migration that fails is undone whole', async (t) => {
  if (skipOnPostgres(t, 'tests/cluster/starting.test.js has its like.')) return;
  const server = await serverFor(t);
  await server.kill('SIGTERM');
  const [{ application_id: id }] = server.sql('PRAGMA application_id');
  rmSync(server.db);
  server.sql(`PRAGMA application_id = ${id}; CREATE TABLE receipts (in_the_way)`);
  assertWillNotServe(server.db, /Migration 001_games.sql failed.*undone/);
  assert.deepEqual(server.sql('SELECT name FROM sqlite_master'), [{ name: 'receipts' }]);
});
