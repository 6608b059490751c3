import assert from 'node:assert/strict';
import http from 'node:http';
import { buffer } from 'node:stream/consumers';
import { test } from 'node:test';
import { constants, gunzipSync, inflateRawSync } from 'node:zlib';
import { assertRefused } from '../support/client.js';
import { blob, saveRows } from '../support/databases.js';
import { act, endTurn, startGame } from '../support/games.js';
import { crowdedBoard } from '../support/large.js';
import { DATABASE, serverFor, useServer } from '../support/server.js';
import { App, syncedApp } from '../support/sync.js';

const HOUR = 60 * 60;
const DAY = 24 * HOUR;
const server = useServer({ fakeClock: true });

const times = (count, make) => Promise.all(Array.from({ length: count }, make));
const to = (game, route) => `/games/${game.id}/${route}`;

async function endedGame(players) {
  return players[1].post(to(await startGame(players), 'resign'));
}

function invite(host, { name }, fields) {
  const seats = [{ kind: 'me' }, { kind: 'invite', name }, { kind: 'open' }];
  return host.post('/games', { ruleset: 'sample', seats, ...fields });
}

/** Open tables like this one, behind the server's back. Their ids start with the prefix. */
function copyTable(own, { id }, prefix, count) {
  const numbers = `WITH RECURSIVE n(i) AS
    (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ${count})`;
  const terms = `ruleset, rules_version, setup_id, private, shuffle_seats, host_id, seed,
    turn_seconds, bank_seconds, increment_seconds, max_seconds, on_timeout, created_at, status,
    rated, version, waiting, progress`;
  const places = 'seat, kind, user_id, bot_level, reserved';
  const withTriggers = DATABASE === 'postgres' ? 'SET session_replication_role = origin;' : '';
  own.sql(`${withTriggers} BEGIN;
    ${numbers} INSERT INTO games (id, updated_at, ${terms})
      SELECT '${prefix}' || i, updated_at + i, ${terms} FROM n, games WHERE id = '${id}';
    ${numbers} INSERT INTO seats (game_id, ${places})
      SELECT '${prefix}' || i, ${places} FROM n, seats WHERE game_id = '${id}'; COMMIT`);
}

test('20 games take one request, and then only what has changed comes', async () => {
  const [me, you, other] = await server.guests(3);
  const games = await times(20, () => startGame([me, you]));
  await startGame([you, other]);
  const app = new App(me);
  await app.assertGets(games);
  assert.equal(app.requests, 2);

  await endTurn(me, games[3]);
  await endTurn(me, games[7]);
  const { since } = app;
  await app.assertGets([games[3], games[7]]);
  // The reply was lost, or another device has the same cursor.
  app.since = since;
  await app.assertGets([games[3], games[7]]);
});

test('a change that makes no version comes too', async () => {
  const [me, you, other] = [await server.guest(), await server.register(), await server.guest()];
  const game = await startGame([me, you], { clock: { perTurnSeconds: 30 * DAY } });
  const ended = await endedGame([me, you]);
  await startGame([me, other]);
  const app = await syncedApp(me);

  for (const name of ['Renamed', you.name]) {
    await you.patch('/me', { name });
    await app.assertGets([game, ended]);
  }

  const line = await you.post(to(game, 'chat'), { text: 'Hello' });
  for (const [change, unread] of [
    [() => {}, 1],
    [() => me.put(`/me/mutes/${you.id}`), 0],
    [() => me.delete(`/me/mutes/${you.id}`), 1],
    [() => me.put(to(game, 'chat/read'), { id: line.id }), 0],
  ]) {
    await change();
    await app.assertGets([game]);
    assert.equal(app.unread.get(game.id), unread);
  }

  await you.post('/me/vacation', { days: 1 });
  await server.settle();
  await app.assertGets([game]);
  assert.ok(app.games.get(game.id).seats[1].awayUntil);
  await server.advance(DAY + 1);
  await app.assertGets([game]);
  assert.equal(app.games.get(game.id).seats[1].awayUntil, null);
});

test("an admin's acts, an ending and a rematch come", async () => {
  const [me, you, heir] = await server.guests(3);
  const game = await startGame([me, you], { clock: { perTurnSeconds: DAY } });
  const app = await syncedApp(me);
  const repair = (route, body) => server.admin.post(`/admin${to(game, route)}`, body);
  const rewind = () => repair('rewind', { version: game.version, reason: 'A slip.' });
  for (const change of [
    () => act(me, game, { action: 'pass' }),
    () => repair('extend', { seconds: 60 }),
    () => you.post(to(game, 'resign')),
    rewind,
    () => repair('abort'),
    rewind,
  ]) {
    await change();
    await app.assertGets([game]);
  }

  const ended = await endedGame([me, you]);
  await app.assertGets([ended]);
  await app.assertGets([ended, await you.post(to(ended, 'rematch'))]);

  const heirsApp = await syncedApp(heir);
  const yourApp = await syncedApp(you);
  await repair('replace', { seat: 1, name: heir.name, reason: 'Gone.' });
  await heirsApp.assertGets([game]);
  await yourApp.assertGets([], [game]);
});

test("a table that is no longer one's own is removed, and nothing more of it is told", async () => {
  const [me, host, pest] = await server.guests(3);
  const tables = await times(4, () => invite(host, me, { visibility: 'private' }));
  const [left, declined, putOut, withdrawn] = tables;
  const unwanted = await invite(pest, me);
  await me.post(to(left, 'join'));
  await me.post(to(putOut, 'join'));
  const app = await syncedApp(me);
  assert.equal(app.games.size, 5);

  await me.post(to(left, 'leave'));
  await me.post(to(declined, 'decline'));
  for (const table of [putOut, withdrawn]) await host.put(to(table, 'seats/1'), { kind: 'open' });
  await me.put(`/me/mutes/${pest.id}`);
  await app.assertGets([], [...tables, unwanted], { limit: 2 });
  await new App(me).assertGets([]);

  await host.post(to(left, 'abort'));
  await app.assertGets([]);
  await me.delete(`/me/mutes/${pest.id}`);
  await host.put(to(withdrawn, 'seats/1'), { kind: 'invite', name: me.name });
  await app.assertGets([unwanted, withdrawn]);
});

test('an app begins with the 20 latest games to end, and then misses no ending', async () => {
  const [me, you] = await server.guests(2);
  const early = await syncedApp(me);
  const oldest = await endedGame([me, you]);
  await server.advance(1);
  const latest = await times(20, () => endedGame([me, you]));
  await early.assertGets([oldest, ...latest], [], { limit: 8 });
  const app = new App(me);
  await app.assertGets(latest);

  const line = await you.post(to(oldest, 'chat'), { text: 'Well played.' });
  await app.assertGets([oldest]);
  assert.equal(app.unread.get(oldest.id), 1);
  await me.put(to(oldest, 'chat/read'), { id: line.id });
  await app.assertGets([oldest]);
  assert.equal(app.unread.get(oldest.id), 0);
  await app.assertGets([oldest, await you.post(to(oldest, 'rematch'))]);
});

test('pages come to an end while games keep changing, and the rest follows', async () => {
  const [me, you] = await server.guests(2);
  const games = await times(5, () => startGame([me, you]));
  const app = new App(me);
  for (let next = ''; next !== null;) {
    ({ next } = await app.page(`limit=2&cursor=${next}`));
    for (const game of games) await you.post(to(game, 'chat'), { text: 'Again' });
  }
  assert.deepEqual([app.requests, app.games.size], [3, 5]);
  await app.assertCatchesUp();
});

test('a page ends with the game that takes it past 512 KB', async () => {
  const [me, you] = await server.guests(2);
  const { id: map } = await me.post('/maps', crowdedBoard());
  const games = await times(9, () => startGame([me, you], { options: { map } }));
  const app = new App(me);
  const sizes = (await app.page('')).items.map((game) => JSON.stringify(game).length);
  const total = sizes.reduce((sum, size) => sum + size);
  assert.ok(sizes.length < games.length && total >= 2 ** 19 && total - sizes.at(-1) < 2 ** 19);
  await app.assertCatchesUp();
});

test('restarts and clock jumps lose nothing, and deadlines that they move come', async (t) => {
  const own = await serverFor(t, { fakeClock: true });
  const [me, you] = await own.guests(2);
  const timed = await startGame([me, you], { clock: { perTurnSeconds: DAY } });
  const [moved] = await times(2, () => startGame([me, you]));
  await times(20, () => endedGame([me, you]));
  const app = await syncedApp(me);

  await endTurn(me, moved);
  await own.restart({ downSeconds: HOUR });
  await app.assertGets([timed, moved]);

  await own.jump(-30 * DAY);
  await own.advance(HOUR);
  await endTurn(you, moved);
  await app.assertGets([timed, moved, await endedGame([me, you])]);
});

test('after a restored backup, an app gets the earlier games or must start over', async (t) => {
  const own = await serverFor(t, { fakeClock: true });
  const [me, you] = await own.guests(2);
  const game = await startGame([me, you]);
  await own.kill('SIGTERM');
  const restore = saveRows(own);
  await own.start();
  await endTurn(me, game);
  const beforeNewGame = await syncedApp(me);
  await startGame([me, you]);
  const { since } = await syncedApp(me);
  await own.kill('SIGTERM');
  restore();
  await own.start();

  // The same version again, by another move.
  await own.advance(1);
  await act(me, game, { action: 'pass' });
  await beforeNewGame.assertGets([game]);
  for (let round = 0; round < 3; round++) {
    await assertRefused(me.send('GET', `/me/sync?since=${since}`), 410, 'startOver', /Forget/);
    await startGame([me, you]);
  }
});

test('an app must start over if a restored backup ends a game that was reopened', async (t) => {
  const own = await serverFor(t, { fakeClock: true });
  const [me, you] = await own.guests(2);
  const { id, version } = await startGame([me, you]);
  await me.post(`/games/${id}/resign`);
  await own.kill('SIGTERM');
  const restore = saveRows(own);
  await own.start();
  await own.admin.post(`/admin/games/${id}/rewind`, { version, reason: 'A slip' });
  const { since } = await syncedApp(me);
  await own.kill('SIGTERM');
  restore();
  await own.start();
  await assertRefused(me.send('GET', `/me/sync?since=${since}`), 410, 'startOver');
});

test("a cursor that is damaged or another's is refused", async () => {
  const [me, you] = await server.guests(2);
  await startGame([me, you]);
  const { since } = await syncedApp(me);
  await assertRefused(you.send('GET', `/me/sync?since=${since}`), 410, 'startOver');
  for (const bad of ['0', 'no%20such', since.slice(0, -4), `${since}AAAA`, 'A'.repeat(9000)])
    await assertRefused(me.send('GET', `/me/sync?since=${bad}`), 400, 'invalidField', /"since"/);
  await assertRefused(me.send('GET', '/me/sync?cursor=0'), 400, 'invalidField', /"cursor"/);
});

test("a cursor owes nothing to a setup's digest, which covers its secrets", async (t) => {
  const own = await serverFor(t, { fakeClock: true });
  const [me, you] = await own.guests(2);
  await startGame([me, you]);
  const app = await syncedApp(me);
  const { since } = app;
  own.sql(`INSERT INTO setups (id, options, definition) VALUES ('other', '{}', '{}');
           UPDATE games SET setup_id = 'other'`);
  await app.assertGets([]);
  assert.equal(app.since, since);
});

test('a damaged game is named until it is mended, and the rest come', async (t) => {
  const own = await serverFor(t, { fakeClock: true });
  const [me, you] = await own.guests(2);
  const [sound, ...damaged] = await times(3, () => startGame([me, you]));
  own.sql(`UPDATE games SET state = ${blob('ff')} WHERE id = '${damaged[0].id}';
           UPDATE games SET progress = ${blob('ff')} WHERE id = '${damaged[1].id}'`);
  await own.restart();
  const app = new App(me);
  const unavailable = damaged.map(({ id }) => id).sort();
  assert.deepEqual(await app.sync({ limit: 1 }), { items: [sound.id], removed: [], unavailable });
  assert.deepEqual(await app.sync(), { items: [], removed: [], unavailable });

  const rewind = { version: sound.version, reason: 'Damaged.' };
  await own.admin.post(`/admin${to(damaged[0], 'rewind')}`, rewind);
  await own.admin.post(`/admin${to(damaged[1], 'abort')}`);
  await app.assertGets(damaged);
});

test('a flood of invitations hides no game, and an app far behind starts over', async (t) => {
  const own = await serverFor(t, { fakeClock: true });
  const [me, you, pest] = await own.guests(3);
  const table = await invite(pest, me);
  const behind = await syncedApp(me);
  copyTable(own, table, 'flood', 1000);
  await own.advance(60);
  const game = await startGame([me, you]);
  await assertRefused(me.send('GET', `/me/sync?since=${behind.since}`), 410, 'startOver');
  const kept = own.sql(`SELECT number FROM player_changes WHERE user_id = '${me.id}'`);
  assert.equal(kept.length, 1000);

  const app = await syncedApp(me);
  assert.deepEqual([app.games.size, app.requests], [880, 9]);
  assert.ok(app.games.has(game.id) && app.games.has(table.id) && app.since.length < 7400);
  await assertRefused(pest.send('GET', '/me/sync'), 422, 'notAvailable', /880/);
});

test('each position is compressed apart from all names', async () => {
  const [me, you] = await server.guests(2);
  await times(3, () => startGame([me, you]));
  const headers = { authorization: `Bearer ${me.token}`, 'accept-encoding': 'gzip' };
  const packed = await buffer(
    await new Promise((done) => http.get(`${server.url}/api/v1/me/sync`, { headers }, done)),
  );
  const lines = gunzipSync(packed).toString().split(/(?<=\n)/);
  // What follows a full flush can be read with nothing before it.
  const [, ...parts] = packed.toString('latin1').split('\0\0\xff\xff');
  const inflate = (part) =>
    inflateRawSync(Buffer.from(part, 'latin1'), { finishFlush: constants.Z_SYNC_FLUSH }).toString();
  assert.deepEqual(parts.slice(0, -1).map(inflate), lines.slice(1));
  const positions = lines.filter((line) => line.includes('"state":'));
  assert.equal(positions.length, 3);
  assert.ok(positions.every((line) => !line.includes(you.name)));
});
