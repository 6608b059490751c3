// What games' setups take on disk and in memory, and when that is given back.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertRefused } from '../support/client.js';
import { assertVerifies } from '../support/commands.js';
import { endTurn } from '../support/games.js';
import { largeBoard } from '../support/large.js';
import { serverFor } from '../support/server.js';

const HOUR = 60 * 60;
const ME = { kind: 'me' };
const OPEN = { kind: 'open' };
const EXPERTS = Array(2).fill({ kind: 'bot', level: 'expert' });
const SMALL_CACHE = { TURNKEEP_STORE_CACHED_MEGABYTES: 1 };
const board = (name, across = 4) => largeBoard(name, { across });

function storedBytes(server) {
  const [{ bytes }] = server.sql(`SELECT coalesce(sum(size), 0) AS bytes FROM
    (SELECT length(content) AS size FROM parts UNION ALL SELECT length(definition) FROM setups) t`);
  return bytes;
}

const table = (map, seats = [ME, OPEN]) => ({ ruleset: 'sample', seats, options: { map } });

async function openOn(player, file, seats) {
  return player.post('/games', table((await player.post('/maps', file)).id, seats));
}

test('one map with 40 values of maxRounds is stored once', async (t) => {
  const server = await serverFor(t);
  const ann = await server.guest();
  const { id: map } = await ann.post('/maps', board('Br}]ae \\ [{'));
  const open = (maxRounds) =>
    ann.post('/games', { ruleset: 'sample', seats: [ME, ME], options: { map, maxRounds } });
  const games = [await open(1)];
  const parts = server.sql('SELECT id FROM parts ORDER BY id');
  const first = storedBytes(server);
  while (games.length < 40) games.push(await open(games.length + 1));
  assert.deepEqual(server.sql('SELECT id FROM parts ORDER BY id'), parts);
  assert.ok(storedBytes(server) < first + 39 * 500);

  const setups = () => Promise.all(games.map(({ id }) => ann.get(`/games/${id}/setup`)));
  const before = await setups();
  await server.restart();
  assert.deepEqual(await setups(), before);
  await assertVerifies(server.db);
});

test('the maps of tables that were left go with the account', async (t) => {
  const server = await serverFor(t, { fakeClock: true });
  const [ann, bob] = await server.guests(2);
  const left = await openOn(ann, board('Left'));
  await ann.post(`/games/${left.id}/leave`);
  await openOn(ann, board('Still open'));
  await ann.delete('/me');
  await server.settle();
  assert.ok(storedBytes(server) < 10);

  const path = `/games/${left.id}`;
  for (const restarts of [false, true]) {
    if (restarts) await server.restart();
    const { status, options } = await bob.get(path);
    assert.deepEqual([status, options], ['aborted', {}]);
    assert.equal((await bob.all(`${path}/history`)).length, 2);
    for (const part of ['/setup', '?version=1'])
      await assertRefused(bob.send('GET', path + part), 409, 'wrongStatus', /before it started/);
    await assertRefused(bob.send('POST', `${path}/join`), 409, 'wrongStatus', /called off/);
    assert.equal((await server.admin.get(`/admin${path}`)).damaged, false);
  }
  assert.doesNotMatch(server.log, /damaged/);
  await assertVerifies(server.db);
});

test('a left table keeps its map for an hour, and a later game stores it again', async (t) => {
  const server = await serverFor(t, { fakeClock: true });
  const ann = await server.guest();
  const { id, options } = await openOn(ann, board('Twice'));
  await ann.post(`/games/${id}/leave`);
  await server.advance(HOUR - 60);
  await ann.get(`/games/${id}/setup`);
  await server.advance(60);
  assert.ok(storedBytes(server) < 10);

  const again = await ann.post('/games', table(options.map, [ME, ME]));
  await server.restart();
  assert.equal((await ann.get(`/games/${again.id}/setup`)).board.name, 'Twice');
});

test('what another game needs is kept, as is a built-in setup', async (t) => {
  const server = await serverFor(t, { fakeClock: true });
  const ann = await server.guest();
  const started = await openOn(ann, board('Started'), [ME, ME]);
  await server.admin.post(`/admin/games/${started.id}/abort`, { reason: 'A test' });
  const waiting = await openOn(ann, board('Waiting'));
  const left = [
    await ann.post('/games', table(started.options.map)),
    await ann.post('/games', table(waiting.options.map)),
    // Another setup, which shares the board with one that stays.
    await openOn(ann, board('Started')),
    await ann.post('/games', { ruleset: 'sample', seats: [ME, OPEN] }),
  ];
  for (const { id } of left) await ann.post(`/games/${id}/leave`);
  await server.advance(HOUR);
  await server.restart();
  const statusOf = async ({ id }) => (await ann.send('GET', `/games/${id}/setup`)).status;
  const statuses = await Promise.all([started, waiting, ...left].map(statusOf));
  assert.deepEqual(statuses, [200, 200, 200, 200, 409, 200]);
  await assertVerifies(server.db);
});

async function privateOn(player, name, seats) {
  const { id: map } = await player.post('/maps', board(name));
  return player.post('/games', { ...table(map, seats), visibility: 'private' });
}

test('the maps of private games go when nobody is left to open them', async (t) => {
  const server = await serverFor(t, { fakeClock: true });
  const { admin } = server;
  const ann = await server.guest();
  const games = [
    await privateOn(ann, 'Called off', [ME, ME]),
    await privateOn(ann, 'Resigned', [ME, { kind: 'bot' }]),
    await privateOn(ann, 'Under way', [ME, { kind: 'bot' }]),
  ];
  await ann.post(`/games/${games[0].id}/abort`, {});
  await ann.post(`/games/${games[1].id}/resign`, {});
  await ann.delete('/me');
  await server.settle();
  await server.advance(60);
  assert.ok(storedBytes(server) < 10);

  for (const restarts of [false, true]) {
    if (restarts) await server.restart();
    assert.equal((await admin.all('/admin/games')).length, 3);
    for (const { id } of games) {
      const path = `/admin/games/${id}`;
      const { damaged, state } = await admin.get(path);
      assert.deepEqual([damaged, state], [false, null]);
      for (const base of [path, `/games/${id}`]) {
        assert.equal((await admin.get(base)).id, id);
        assert.equal((await admin.all(`${base}/history`))[0].kind, 'started');
        await assertRefused(admin.send('GET', `${base}/setup`), 409, 'wrongStatus', /map is gone/);
      }
      assert.equal((await admin.get(`${path}/export`)).log[0].kind, 'started');
      const rewind = admin.send('POST', `${path}/rewind`, { version: 1, reason: 'A test' });
      await assertRefused(rewind, 409, 'wrongStatus', /deleted their accounts/);
    }
  }
  assert.doesNotMatch(server.log, /damaged/);
  await assertVerifies(server.db);
});

test('a game keeps its map while it is public, or any of its people is left', async (t) => {
  const server = await serverFor(t, { fakeClock: true });
  const [ann, bob, cat] = await server.guests(3);
  const withGuest = async (guest) => {
    const seats = [ME, { kind: 'invite', name: (await guest.get('/me')).name }];
    const game = await privateOn(ann, guest === bob ? 'With Bob' : 'With Cat', seats);
    await guest.post(`/games/${game.id}/join`);
    return game;
  };
  const open = await openOn(ann, board('Public'), [ME, ME]);
  const games = [
    open,
    await ann.post('/games', { ...table(open.options.map, [ME, ME]), visibility: 'private' }),
    await withGuest(bob),
    await withGuest(cat),
  ];
  await server.admin.post(`/admin/games/${games[3].id}/replace`, { seat: 1, bot: 'easy' });
  async function keptAfter(player) {
    await player.delete('/me');
    await server.settle();
    await server.advance(HOUR);
    const isKept = async ({ id }) =>
      (await server.admin.send('GET', `/games/${id}/setup`)).status === 200;
    return Promise.all(games.map(isKept));
  }
  assert.deepEqual(await keptAfter(ann), [true, true, true, true]);
  assert.deepEqual(await keptAfter(bob), [true, true, false, true]);
  assert.deepEqual(await keptAfter(cat), [true, true, false, false]);
  await assertVerifies(server.db);
});

test("one host's games may keep only so many megabytes of maps", async (t) => {
  const env = { TURNKEEP_LIMITS_RATE: 'on', TURNKEEP_LIMITS_SETUP_MEGABYTES_PER_USER: 1 };
  const server = await serverFor(t, { fakeClock: true, env });
  const [ann, bob] = await server.guests(2);
  const first = await openOn(ann, board('First', 27));
  const { id: map } = await ann.post('/maps', board('Second', 27));
  await assertRefused(ann.send('POST', '/games', table(map)), 429, 'quotaReached', /1 MB of maps/);
  await ann.post('/games', { ruleset: 'sample', seats: [ME, ME] });
  await openOn(bob, board("Bob's"));

  await ann.post(`/games/${first.id}/leave`);
  await server.advance(HOUR);
  await ann.post('/games', table(map));
});

test('games leave the cache when their setups fill it, and come back', async (t) => {
  const server = await serverFor(t, { env: SMALL_CACHE });
  const ann = await server.guest();
  const games = [];
  while (games.length < 6) games.push(await openOn(ann, board(`${games.length}`, 6), [ME, ME]));
  const { text } = await server.admin.send('GET', '/admin/metrics');
  assert.match(text, /^turnkeep_games_cached 1$/m);

  await server.restart();
  const read = async ({ id }) => (await ann.get(`/games/${id}`)).state;
  for (const game of games) assert.deepEqual(await read(game), game.state);
});

test('a host whose bots hold the whole cache gets no further map, but others do', async (t) => {
  const server = await serverFor(t, { env: SMALL_CACHE });
  const [greedy, ann] = await server.guests(2);
  await openOn(greedy, board('Held', 12), EXPERTS);
  const { id: map } = await greedy.post('/maps', board('More'));
  await assertRefused(greedy.send('POST', '/games', table(map)), 503, 'busy', /large maps/);
  await greedy.post('/games', { ruleset: 'sample', seats: [ME, ME] });
  await ann.post('/games', table(map));
});

/** Gives a game's seats to bots that play at random, from the next sweep on. */
function leaveToBots(server, { id }) {
  server.sql(`UPDATE seats SET kind = 'bot', user_id = NULL, bot_level = 0 WHERE game_id = '${id}';
              UPDATE games SET due_at = 0 WHERE id = '${id}'`);
}

test('a host whose bots hold the whole cache cannot lock their opponent out', async (t) => {
  const server = await serverFor(t, { env: SMALL_CACHE });
  const [greedy, bob] = await server.guests(2);
  const { id, invite } = await openOn(greedy, board('Shared'));
  await bob.post(`/games/${id}/join`, { invite });
  await openOn(greedy, board('Held', 12), EXPERTS);

  for (const player of [greedy, bob]) await endTurn(player, { id });
});

test('tables of bots alone wait for room, can be called off meanwhile, and go on', async (t) => {
  const server = await serverFor(t, { fakeClock: true, env: SMALL_CACHE });
  const host = await server.guest();
  const waiting = await openOn(host, board('Waiting'), [ME, ME]);
  const unwanted = await openOn(host, board('Unwanted'), [ME, ME]);
  const held = await openOn(host, board('Held', 12), EXPERTS);
  for (const game of [waiting, unwanted]) leaveToBots(server, game);
  const stored = () =>
    server.sql(`SELECT version, status FROM games WHERE id = '${waiting.id}'`)[0];

  // The clock's reply waits for the bots.
  const sweeps = [server.advance(1)];
  await host.get(`/games/${held.id}?after=${held.version + 1}`);
  assert.equal(stored().version, waiting.version);
  for (const { id } of [unwanted, held])
    assert.equal((await host.post(`/games/${id}/abort`)).status, 'aborted');
  // The first sweeps may come before the bot that was thinking has stopped.
  while (stored().version === waiting.version && sweeps.length < 100) {
    sweeps.push(server.advance(5));
    await host.get('/me');
  }
  await Promise.all(sweeps);
  assert.equal(stored().status, 'finished');
});
