// One caller's heavy work does not keep another's waiting, and stops when it is no longer wanted.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { gunzipSync } from 'node:zlib';
import { act } from '../support/games.js';
import { crowdedBoard, largeBoard } from '../support/large.js';
import { sampleBoard } from '../support/maps.js';
import { serverFor, useServer } from '../support/server.js';
import { connect, request } from '../support/socket.js';

const server = useServer();
const ME = { kind: 'me' };
const EXPERT = { kind: 'bot', level: 'expert' };
const SLOW_MAP = JSON.stringify(largeBoard('Slow', { across: 24 }));

async function metric(own, name, queue) {
  const { text } = await own.admin.send('GET', '/admin/metrics');
  return Number(new RegExp(`^turnkeep_${name}{queue="${queue}"} (\\d+)`, 'm').exec(text)[1]);
}

async function until(isSo) {
  for (const end = Date.now() + 30_000; !(await isSo()); await sleep(10))
    assert.ok(Date.now() < end, `It never came to be that ${isSo}`);
}

/** Sends a request on a connection of its own, and leaves the reply unread. */
async function begin({ server: own, token }, line, body = '', headers = []) {
  const peer = await connect(own);
  const length = `Content-Length: ${body.length}`;
  const identity = token ? [`Authorization: Bearer ${token}`] : [];
  await peer.write(request(line, [length, ...identity, ...headers], body));
  return peer;
}

const beginMany = (count, ...what) =>
  Promise.all(Array.from({ length: count }, () => begin(...what)));

test("a new game is neither refused nor kept waiting by a stranger's slow maps", async () => {
  const ann = await server.guest();
  const { id: map } = await ann.post('/maps', sampleBoard(['H$H']));
  const peers = await beginMany(90, server.anonymous, 'POST /api/v1/maps/check', SLOW_MAP);
  await until(() => metric(server, 'queue_refusals_total', 'maps'));
  await ann.post('/games', { ruleset: 'sample', seats: [ME, ME], options: { map } });
  assert.ok((await metric(server, 'queue_length', 'maps')) > 30);
  peers.forEach(({ socket }) => socket.destroy());
  await until(async () => (await metric(server, 'queue_length', 'maps')) === 0);
});

test('the maps of a caller who has hung up are not worked on', async () => {
  const ann = await server.guest();
  const peers = await beginMany(40, ann, 'POST /api/v1/maps', SLOW_MAP);
  await until(async () => (await metric(server, 'queue_length', 'maps')) > 25);
  peers.forEach(({ socket }) => socket.destroy());
  const saved = (await ann.all('/maps')).length;
  await until(async () => (await metric(server, 'queue_length', 'maps')) === 0);
  assert.ok((await ann.all('/maps')).length < saved + 10);
});

test('a caller who has only stopped sending still gets a reply that need not wait', async () => {
  const peer = await connect(server);
  const { token } = await server.guest();
  peer.socket.end(request('GET /api/v1/games', [`Authorization: Bearer ${token}`]));
  assert.equal((await peer.reply()).status, 200);
});

test("a log-in does not wait for another address's passwords", async (t) => {
  const own = await serverFor(t, { env: { TURNKEEP_SERVER_TRUSTED_PROXIES: '127.0.0.1' } });
  const account = { name: 'ann', password: 'a long enough password' };
  await own.register(account.name, account.password);
  const flood = [JSON.stringify(account), ['X-Forwarded-For: 192.0.2.1']];
  const peers = await beginMany(100, own.anonymous, 'POST /api/v1/tokens', ...flood);
  await until(async () => (await metric(own, 'queue_length', 'passwords')) > 60);
  await own.anonymous.post('/tokens', account);
  assert.ok((await metric(own, 'queue_length', 'passwords')) > 20);
  peers.forEach(({ socket }) => socket.destroy());
});

for (const [whose, seats] of [
  ['of bots alone', Array(4).fill(EXPERT)],
  ['of one player', [EXPERT, EXPERT, EXPERT, ME]],
]) {
  test(`an easy bot does not wait for eight tables ${whose}`, async (t) => {
    const own = await serverFor(t);
    const [greedy, ann] = await own.guests(2);
    const create = (host, plan) => host.post('/games', { ruleset: 'sample', seats: plan });
    for (let count = 0; count < 8; count++) await create(greedy, seats);
    const moves = async () =>
      (await greedy.all('/me/games')).reduce((sum, { version }) => sum + version, 0);
    const before = await moves();
    for (let count = 0; count < 10; count++) {
      const { id } = await create(ann, [{ kind: 'bot', level: 'easy' }, ME]);
      assert.ok((await ann.get(`/games/${id}?after=1&wait=60`)).version > 1);
    }
    // By turns on one thread, the experts would have had ten too.
    assert.ok((await moves()) - before < 10);
  });
}

test('a hint that waits while its game ends is refused', async (t) => {
  const own = await serverFor(t);
  const ann = await own.guest();
  const create = (seats) => ann.post('/games', { ruleset: 'sample', seats });
  const { id } = await create([ME, ME]);
  const ahead = [];
  while (ahead.length < 24) ahead.push(await create([EXPERT, ME]));
  const hint = await begin(ann, `GET /api/v1/games/${id}/hint`);
  await ann.get(`/games/${id}`);
  for (const game of [{ id }, ...ahead]) await ann.post(`/games/${game.id}/resign`);
  assert.equal((await hint.reply()).body.code, 'wrongStatus');
  hint.socket.destroy();
  await until(async () => (await metric(own, 'queue_length', 'bots')) === 0);
});

test('a large setup comes whole, compressed or not, and is not sent twice', async () => {
  const ann = await server.guest();
  const { id: map } = await ann.post('/maps', SLOW_MAP);
  const table = { ruleset: 'sample', seats: [ME, ME], options: { map } };
  const path = `/games/${(await ann.post('/games', table)).id}/setup`;
  const plain = await ann.send('GET', path);
  assert.equal(plain.body.board.cells.length, 24 * 24);
  const peer = await begin(ann, `GET /api/v1${path}`, '', ['Accept-Encoding: gzip']);
  assert.equal(gunzipSync(Buffer.from((await peer.reply()).text, 'latin1')).toString(), plain.text);
  await peer.write(request(`HEAD /api/v1${path}`));
  const { headers } = await peer.reply({ hasBody: false });
  assert.equal(Number(headers['content-length']), plain.text.length);
  await peer.write(request(`GET /api/v1${path}`, [`If-None-Match: ${plain.headers.etag}`]));
  assert.equal((await peer.reply()).status, 304);
  peer.socket.destroy();
});

test('a stream catches up on large positions, a few at a time', async () => {
  const ann = await server.guest();
  const { id: map } = await ann.post('/maps', crowdedBoard());
  let game = await ann.post('/games', { ruleset: 'sample', seats: [ME, ME], options: { map } });
  while (game.version < 40)
    game = await act(ann, game, (await ann.get(`/games/${game.id}/legal?limit=1`)).items[0]);
  const stream = await ann.stream(`/games/${game.id}/events?after=0`);
  for (let version = 1; version <= 40; version++) assert.equal((await stream.next()).id, version);
  stream.close();
});
