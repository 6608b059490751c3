// Peers that are slow, deaf, sudden or too many. Memory stays bounded, and a player is served or
// told to retry.

import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { beforeEach, test } from 'node:test';
import { assertRefused } from '../support/client.js';
import { holdWrites, skipOnPostgres } from '../support/databases.js';
import { act, startGame } from '../support/games.js';
import { memoryOf } from '../support/memory.js';
import { BINARY, DATABASE, serverFor } from '../support/server.js';
import { connect, request } from '../support/socket.js';
import { readMetrics } from '../support/watching.js';
import { byForm, faultyServerFor, setFaults } from './faulty.js';

const SMALL_BUFFERS = { TURNKEEP_LIMITS_BUFFER_MEGABYTES: 8 };
const PASS = { action: 'pass' };

const crowds = [];
// Before the server's own hook, which would wait for them.
beforeEach((t) => t.after(() => crowds.flat().forEach(({ socket }) => socket.destroy())));

function post(path, body, headers = []) {
  const text = JSON.stringify(body);
  return request(`POST /api/v1${path}`, [`Content-Length: ${text.length}`, ...headers], text);
}

/** Gives a function that makes one more move, on a connection that is open already. */
async function ordinaryPlayer(server) {
  const user = await server.guest();
  const seats = [{ kind: 'me' }, { kind: 'me' }];
  const options = { maxRounds: 500 };
  const { id } = await user.post('/games', { ruleset: 'sample', seats, options });
  return async function move() {
    const reply = await user.send('POST', `/games/${id}/actions`, PASS);
    if (reply.status !== 200) await assertToldToRetry(reply);
    return reply.status;
  };
}

async function assertToldToRetry(reply, detail) {
  assert.equal((await assertRefused(reply, 503, 'busy', detail)).headers['retry-after'], '1');
}

async function crowdOf(server, count, begin = () => {}) {
  const peers = [];
  crowds.push(peers);
  while (peers.length < count) {
    const more = Array.from({ length: Math.min(100, count - peers.length) }, () => connect(server));
    for (const peer of await Promise.all(more)) await begin(peer, peers.push(peer) - 1);
  }
  return peers;
}

function assertMemoryWithin(t, server, megabytes) {
  const peak = memoryOf(server.pid, 'VmHWM');
  t.diagnostic(`${peak.toFixed(0)} MB at the most`);
  // A sanitiser keeps many times as much.
  if (!process.env.TEST_SANITIZED) assert.ok(peak < megabytes, `${peak} MB`);
}

/** Gives a function that ends it. PostgreSQL's disk is out of reach, so there a lock stands in. */
function stallDisk(t, server) {
  if (DATABASE === 'postgres') return holdWrites(t, server);
  setFaults(server, { stall: 1 });
  return () => setFaults(server, {});
}

async function untilQueued(server, queue, length) {
  while ((await readMetrics(server))[`turnkeep_queue_length{queue="${queue}"}`] < length);
}

test('senders that never finish share one buffer, and the slowest lose it', async (t) => {
  if (skipOnPostgres(t, 'The crowd never waits for the database.')) return;
  const server = await serverFor(t, { fakeClock: true, env: SMALL_BUFFERS });
  const move = await ordinaryPlayer(server);
  const { token } = await server.guest();
  const unfinished = (path, size) =>
    request(`POST /api/v1${path}`, [`Authorization: Bearer ${token}`, `Content-Length: ${size}`]) +
    ' '.repeat(size - 1);
  const kinds = [unfinished('/games', 60_000), `GET /${'a'.repeat(15_000)}`];
  const upload = unfinished('/maps', 900_000);
  const peers = await crowdOf(server, byForm(1000, 15_000), (peer, index) =>
    peer.write(index % 20 === 19 ? upload : kinds[index % 2]),
  );
  await assertToldToRetry(peers[0].reply(), /no room/);
  assert.equal(await move(), 200);
  assertMemoryWithin(t, server, byForm(40, 80));
});

test('peers that never read share it too', async (t) => {
  if (skipOnPostgres(t, 'The crowd never waits for the database.')) return;
  const server = await serverFor(t, { fakeClock: true, env: SMALL_BUFFERS });
  const move = await ordinaryPlayer(server);
  const asks = request('GET /api/v1/openapi.json').repeat(1000);
  const count = byForm(300, 5000);
  await crowdOf(server, count, (peer) => {
    peer.socket.pause();
    peer.socket.write(asks);
  });
  while ((await readMetrics(server)).turnkeep_http_connections > count / 2);
  assert.equal(await move(), 200);
  assertMemoryWithin(t, server, 45);
});

test('short of descriptors, it refuses newcomers, then gives them the idlest places', async (t) => {
  const command = ['prlimit', '--nofile=200', BINARY];
  const server = await serverFor(t, { fakeClock: true, command });
  const move = await ordinaryPlayer(server);
  const peers = await crowdOf(server, 400, (peer, index) => index < 90 && peer.write('GET /'));
  for (const peer of peers.slice(100)) await assertToldToRetry(peer.reply(), /too many conn/);
  assert.ok(readdirSync(`/proc/${server.pid}/fd`).length < 200);
  assert.equal(await move(), 200);
  await server.advance(2);
  await server.guests(50);
  assert.equal(await peers[0].rest(), '');
  await server.assertLogs(/may open 200 files .* only 100 connections/);
});

test('those who hang up in mid-commit find their action made, once', async (t) => {
  const server = await faultyServerFor(t);
  const players = await server.guests(2);
  const length = byForm(20, 500);
  const games = await Promise.all(Array.from({ length }, () => startGame(players)));
  const goOn = await stallDisk(t, server);
  const peers = await crowdOf(server, games.length, (peer, index) => {
    const { id } = games[index];
    const headers = [`Authorization: Bearer ${players[0].token}`, `Idempotency-Key: ${id}`];
    return peer.write(post(`/games/${id}/actions`, PASS, headers));
  });
  await untilQueued(server, DATABASE === 'postgres' ? 'moves' : 'writes', games.length);
  peers.forEach(({ socket }, index) => (index % 2 ? socket.resetAndDestroy() : socket.destroy()));
  const again = games.map((game) =>
    act(players[0], game, PASS, { headers: { 'idempotency-key': game.id } }),
  );
  assert.deepEqual(await players[1].get(`/games/${games[0].id}`), games[0]);
  goOn();
  for (const { id, version } of await Promise.all(again)) {
    assert.equal(version, games[0].version + 1);
    assert.equal((await players[0].get(`/games/${id}`)).version, version);
  }
});

test('a flood of log-ins fills its own queue, and holds up no move', async (t) => {
  if (skipOnPostgres(t, 'The crowd never waits for the database.')) return;
  const server = await serverFor(t);
  const move = await ordinaryPlayer(server);
  const logIn = post('/tokens', { name: (await server.register()).name, password: 'a bad guess' });
  const peers = await crowdOf(server, byForm(600, 10_000));
  const statuses = peers.map(async (peer) => {
    await peer.write(logIn);
    return peer.reply().catch(() => ({}));
  });
  const refused = (reply) => (reply.status === 503 ? reply : Promise.reject(reply));
  await assertToldToRetry(Promise.any(statuses.map((it) => it.then(refused))), /logging in/);
  for (let count = 0; count < 10; count++) assert.equal(await move(), 200);
  assert.ok((await readMetrics(server))['turnkeep_queue_length{queue="passwords"}'] > 0);
  assertMemoryWithin(t, server, byForm(50, 80));
  await server.kill();
});

test('with ten times the writes that its disk can take, it refuses the rest at once', async (t) => {
  if (skipOnPostgres(t, "The slow disk is under SQLite's file.")) return;
  const server = await faultyServerFor(t);
  const move = await ordinaryPlayer(server);
  const queueLimit = (await readMetrics(server))['turnkeep_queue_limit{queue="writes"}'];
  const peers = await crowdOf(server, queueLimit + 500);
  // The quick form must not depend on how fast this machine can send.
  setFaults(server, byForm({ stall: 1 }, { slow: 1 }));
  let [sent, served, refused] = [0, 0, 0];
  let isEnough = false;
  const flood = peers.map(async (peer) => {
    while (!isEnough) {
      await peer.write(post('/guests', { name: `crowd ${++sent}` }));
      const reply = await peer.reply();
      if (reply.status === 201) served++;
      else refused += await assertToldToRetry(reply).then(() => 1);
      if (isEnough || byForm(refused < 1000, served < 10_000)) continue;
      isEnough = true;
      t.diagnostic(`${served} served, ${refused} refused`);
      assert.ok(refused >= 9 * served);
      await Promise.all([move(), setFaults(server, {})]);
    }
  });
  await Promise.all(flood);
  assert.equal(await move(), 200);
  assert.deepEqual(server.sql("SELECT count(*) AS n FROM users WHERE name LIKE 'crowd %'"), [
    { n: served },
  ]);
  assertMemoryWithin(t, server, 120);
});
