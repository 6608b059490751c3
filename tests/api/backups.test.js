import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { assertVerifies, turnkeep } from '../support/commands.js';
import { testsSkippedOnPostgres } from '../support/databases.js';
import { startGame } from '../support/games.js';
import { BINARY, serverFor } from '../support/server.js';
import { readMetrics } from '../support/watching.js';

const test = testsSkippedOnPostgres("Backups are of SQLite's file.");
const [HOUR, DAY] = [3600, 86400];
const backUp = (server, out) => turnkeep('backup', '--db', server.db, out);

test('after the disk is lost, a backup made under load brings every game back', async (t) => {
  const server = await serverFor(t);
  const user = await server.guest();
  const table = {
    ruleset: 'sample',
    seats: [{ kind: 'me' }, { kind: 'me' }],
    options: { maxRounds: 500 },
  };
  const games = await Promise.all(Array.from({ length: 16 }, () => user.post('/games', table)));
  // So that the copy takes many steps, with commits between them.
  server.sql('CREATE TABLE ballast AS SELECT zeroblob(30000000)');
  const pass = (id) => user.post(`/games/${id}/actions`, { action: 'pass' });
  const told = new Map(games.map(({ id }) => [id, 1]));
  const outs = ['first.db', 'second.db'].map((name) => path.join(server.folder, name));
  let isLoaded = true;
  const load = games.map(async ({ id }) => {
    while (isLoaded && told.get(id) < 900) told.set(id, (await pass(id)).version);
  });
  let before;
  for (const out of outs) {
    before = new Map(told);
    assert.equal((await backUp(server, out)).status, 0);
  }
  assert.notDeepEqual(told, before);
  assert.equal(await assertVerifies(server.db), 16);
  isLoaded = false;
  await Promise.all(load);
  const pasts = (id) => user.get(`/games/${id}?version=${before.get(id)}`);
  const seen = await Promise.all(games.map(({ id }) => pasts(id)));

  await server.kill();
  for (const suffix of ['', '-wal', '-shm']) fs.rmSync(server.db + suffix);
  for (const out of outs) assert.equal(await assertVerifies(out), 16);
  assert.deepEqual(fs.readdirSync(server.folder), ['first.db', 'second.db']);
  assert.equal(fs.statSync(outs[1]).mode & 0o777, 0o600);
  assert.equal((await turnkeep('backup', '--db', outs[1], server.db)).status, 0);
  await server.start();
  for (const game of seen) {
    assert.deepEqual(await pasts(game.id), game);
    assert.ok((await pass(game.id)).version > game.version);
  }
  assert.deepEqual(server.sql('PRAGMA journal_mode'), [{ journal_mode: 'wal' }]);
});

test('a backup that is copied beside the log of a crash is refused, not damaged', async (t) => {
  const server = await serverFor(t);
  const players = await server.guests(2);
  const out = path.join(server.folder, 'out.db');
  await startGame(players);
  await backUp(server, out);
  await startGame(players);
  await server.kill();
  fs.copyFileSync(out, server.db);
  await assert.rejects(server.start(), /restored backup, but .*-wal is left/);
  for (const suffix of ['-wal', '-shm']) fs.rmSync(server.db + suffix);
  await server.start();
  assert.equal(await assertVerifies(server.db), 1);
});

test('a backup replaces nothing, and leaves nothing when it fails', async (t) => {
  const server = await serverFor(t);
  const inFolder = (name) => path.join(server.folder, name);
  fs.writeFileSync(inFolder('stale.db-wal'), 'old');
  const files = fs.readdirSync(server.folder);
  for (const [out, message] of [
    [server.db, /exists, and a backup replaces nothing/],
    [server.folder, /exists/],
    [inFolder('stale.db'), /stale\.db-wal exists/],
    [inFolder('missing/out.db'), /missing.*No such file/],
  ]) {
    const { status, stderr } = await backUp(server, out);
    assert.equal(status, 1);
    assert.match(stderr, message);
  }
  const args = ['--fsize=40000', BINARY, 'backup', '--db', server.db, inFolder('cut.db')];
  const cut = spawnSync('prlimit', args, { encoding: 'utf8' });
  assert.match(cut.stderr, /Cannot back up to .*cut\.db/);
  assert.deepEqual([cut.status, fs.readdirSync(server.folder)], [1, files]);
});

test('scheduled backups keep the latest and one a week, across restarts', async (t) => {
  const env = {
    TURNKEEP_BACKUPS_FOLDER: 'kept',
    TURNKEEP_BACKUPS_KEEP: 2,
    TURNKEEP_BACKUPS_KEEP_WEEKS: 3,
  };
  const server = await serverFor(t, { fakeClock: true, env });
  const folder = path.join(server.folder, 'kept');
  const name = (day) => `turnkeep-203001${day}T120000Z.db`;
  await server.settle();
  await startGame(await server.guests(2));
  const others = ['notes.txt', 'turnkeep-20200101T000000Z.db.gz', 'turnkeep-20990101T000000Z.db'];
  for (const other of [...others, `${name('01')}.abcdef.partial`])
    fs.writeFileSync(path.join(folder, other), 'x');
  const assertKept = (...days) =>
    assert.deepEqual(fs.readdirSync(folder), [...others, ...days.map(name)].sort());

  await server.restart({ downSeconds: 23 * HOUR });
  await server.settle();
  assertKept('07');
  await server.advance(HOUR);
  assertKept('07', '08');
  // 7 January is a Monday.
  for (const days of [5, 1, 6, 1, 6, 1, 1, 1]) await server.advance(days * DAY);
  assertKept('20', '27', '29', '30');
  assert.equal(await assertVerifies(path.join(folder, name('30'))), 1);
  assert.equal((await readMetrics(server)).turnkeep_backup_timestamp_seconds, server.now / 1000);

  fs.renameSync(folder, `${folder}-away`);
  await server.advance(DAY);
  assert.equal((await readMetrics(server)).turnkeep_backup_failures_total, 1);
  fs.renameSync(`${folder}-away`, folder);
  await server.advance(600);
  assert.ok(fs.readdirSync(folder).includes('turnkeep-20300131T121000Z.db'));

  await server.kill('SIGTERM');
  assert.match(server.log, /Cannot back up to kept\/.*No such file/);
  server.env.TURNKEEP_BACKUPS_FOLDER = 'missing/kept';
  await assert.rejects(server.start(), /Cannot keep backups in missing\/kept: No such file/);
  server.env.TURNKEEP_BACKUPS_FOLDER = '';
  await server.start();
});

test('a database is backed up before it is migrated, or else not migrated', async (t) => {
  const server = await serverFor(t);
  await server.kill('SIGTERM');
  const [{ application_id: id }] = server.sql('PRAGMA application_id');
  fs.rmSync(server.db);
  const first = new URL('../../migrations/sqlite/001_games.sql', import.meta.url);
  server.sql(`PRAGMA application_id = ${id}; PRAGMA user_version = 1;
              ${fs.readFileSync(first, 'utf8')}`);
  const old = fs.readFileSync(server.db);
  const backup = `${server.db}.schema-1.backup`;
  await assertVerifies(server.db);
  fs.mkdirSync(backup);
  await assert.rejects(server.start(), /Cannot back up to .* was not upgraded/);
  assert.ok(fs.readFileSync(server.db).equals(old));

  fs.rmdirSync(backup);
  await server.start();
  await server.guest();
  const schemaOf = (db) => fs.readFileSync(db).readUInt32BE(60);
  await server.restart();
  await server.kill('SIGTERM');
  assert.deepEqual(fs.readdirSync(server.folder), ['turnkeep.db', path.basename(backup)]);
  assert.deepEqual([schemaOf(backup), schemaOf(server.db) > 1], [1, true]);
  await assertVerifies(backup);
});
