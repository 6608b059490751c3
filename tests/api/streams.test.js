import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertRefused, Client } from '../support/client.js';
import { act, endTurn, play, seededRandom, startGame } from '../support/games.js';
import { PASSWORD, useServer } from '../support/server.js';
import { connect, request } from '../support/socket.js';

const server = useServer({ fakeClock: true });

async function readUpTo(stream, version) {
  const ids = [];
  while (ids.at(-1) !== version) ids.push((await stream.next()).id);
  return ids;
}

const range = (first, last) =>
  Array.from({ length: last - first + 1 }, (_, index) => first + index);

test('a stream starts with the game, has every change, and ends with an event', async () => {
  const [first, second] = await server.guests(2);
  const game = await startGame([first, second]);
  const path = `/games/${game.id}`;
  const stream = await second.stream(`${path}/events`);
  assert.deepEqual(await stream.next(), { event: 'game', id: game.version, data: game });
  for (const change of [
    () => act(first, game, { action: 'pass' }),
    () => first.post(`${path}/undo`),
    () => first.post(`${path}/pause`),
    () => first.post(`${path}/resign`),
  ]) {
    await change();
    assert.deepEqual((await stream.next()).data, await second.get(path));
  }
  const end = await stream.next();
  assert.deepEqual([end.event, end.data.status, end.data.result.winners], ['end', 'finished', [1]]);
  const late = await second.stream(`${path}/events?after=${game.version + 4}`);
  assert.deepEqual(await late.next(), end);
});

test('a resumed stream has no gap and no repeat, while play goes on', async () => {
  const players = await server.guests(2);
  const random = seededRandom(3);
  let game = await play(players, await startGame(players, { seed: 'stream' }), random, 100);
  await server.restart();
  const headers = { 'last-event-id': '5' };
  const opening = players[0].stream(`/games/${game.id}/events?after=1`, { headers });
  game = await play(players, game, random, 20);
  const stream = await opening;
  assert.deepEqual((await stream.next()).data, await players[0].get(`/games/${game.id}?version=6`));
  assert.deepEqual(await readUpTo(stream, game.version), range(7, game.version));
});

test('a listener that stops reading is dropped, and holds nobody up', async () => {
  const bots = Array(4).fill({ kind: 'bot' });
  const fields = { ruleset: 'sample', seed: 'long', options: { maxRounds: 100 } };
  const { id } = await server.admin.post('/games', { ...fields, seats: bots });
  await server.settle();
  const peer = await connect(server);
  peer.socket.pause();
  await peer.write(request(`GET /api/v1/games/${id}/events?after=0`));
  // Until there is more to send than the kernel will buffer.
  for (let sent = 0; sent < 1500;) {
    await server.admin.post(`/admin/games/${id}/rewind`, { version: 1, reason: 'Again.' });
    await server.settle();
    sent = (await server.admin.get(`/games/${id}`)).version;
  }
  await server.advance(76);
  peer.socket.resume();
  const ids = [...(await peer.rest()).matchAll(/^id: (\d+)\n/gm)].map(([, version]) =>
    Number(version),
  );
  assert.deepEqual(ids, range(1, ids.length));
  assert.ok(ids.length < (await server.admin.get(`/games/${id}`)).version);
});

test('a quiet stream has heartbeats', async () => {
  const user = await server.guest();
  const stream = await user.stream('/me/events', { heartbeats: true });
  assert.equal((await stream.next()).event, 'ready');
  await server.advance(25);
  assert.equal((await stream.next()).event, 'heartbeat');
});

test('on request, a heartbeat is an event, which EventSource does not hide', async () => {
  const players = await server.guests(2);
  const { id } = await startGame(players);
  for (const path of ['/me/events', `/games/${id}/events`]) {
    const open = (query) => players[0].stream(path + query, { heartbeats: true });
    const [plain, asked] = [await open(''), await open('?heartbeats=true')];
    await Promise.all([plain.next(), asked.next()]);
    await server.advance(25);
    assert.deepEqual(await plain.next(), { event: 'heartbeat' });
    assert.deepEqual(await asked.next(), { event: 'heartbeat', data: {} });
  }
});

test('my stream tells of all my games, and of no others', async () => {
  const [me, host, other] = await server.guests(3);
  const stream = await me.stream('/me/events');
  await stream.next();
  await startGame([host, other]);
  const seats = [{ kind: 'me' }, { kind: 'invite', name: me.name }];
  const game = await host.post('/games', { ruleset: 'sample', seats });
  await me.post(`/games/${game.id}/join`);
  await endTurn(host, game);
  for (const [version, status, yourTurn] of [
    [1, 'open', false],
    [2, 'active', false],
    [3, 'active', true],
  ]) {
    assert.deepEqual((await stream.next()).data, { id: game.id, version, status, yourTurn });
  }
});

test('someone who is removed from a private table hears no more of it', async () => {
  const [host, guest] = await server.guests(2);
  const seats = [{ kind: 'me' }, { kind: 'invite', name: guest.name }];
  const game = await host.post('/games', { ruleset: 'sample', seats, visibility: 'private' });
  const stream = await guest.stream(`/games/${game.id}/events?after=1`);
  const poll = guest.send('GET', `/games/${game.id}?after=1`);
  await server.settle();
  await host.put(`/games/${game.id}/seats/1`, { kind: 'bot' });
  assert.equal((await stream.next()).event, 'gone');
  assert.equal(await stream.next(), null);
  await assertRefused(poll, 404, 'notFound');
});

test('logging out ends a stream', async () => {
  const players = await server.guests(2);
  const game = await startGame(players);
  const stream = await players[0].stream(`/games/${game.id}/events?after=${game.version}`);
  await players[0].delete('/tokens/current');
  assert.equal(await stream.next(), null);
});

test('a long poll whose token ends is refused, and my other polls are not', async () => {
  const me = await server.register();
  const game = await startGame([me, await server.guest()]);
  const logIn = () => server.anonymous.post('/tokens', { name: me.name, password: PASSWORD });
  const poll = (client) => client.send('GET', `/games/${game.id}?after=${game.version}`);
  const [leaver, thief] = [new Client(server, await logIn()), new Client(server, await logIn())];
  const { id, token } = await me.post('/me/tokens', { name: 'bot' });
  const own = poll(me);
  for (const [client, end] of [
    [leaver, () => leaver.delete('/tokens/current')],
    [new Client(server, { token }), () => me.delete(`/me/tokens/${id}`)],
    [thief, () => me.patch('/me', { password: 'a new password', currentPassword: PASSWORD })],
  ]) {
    const waiting = poll(client);
    await server.settle();
    await end();
    await assertRefused(waiting, 401, 'invalidToken');
  }
  assert.equal((await own).body.you, 0);
});

test('a peer may hang up on a long poll whose game must be loaded again', async () => {
  const players = await server.guests(2);
  const game = await startGame(players);
  const peer = await connect(server);
  await peer.write(request(`GET /api/v1/games/${game.id}?after=${game.version}`));
  await server.settle();
  await players[0].patch('/me', { name: 'Renamed' });
  peer.socket.end();
  await peer.rest();
  assert.equal((await endTurn(players[0], game)).seats[0].name, 'Renamed');
});

test('a long poll returns on a change, or when its time is up', async () => {
  const [first, second] = await server.guests(2);
  const game = await startGame([first, second]);
  const path = `/games/${game.id}`;
  assert.equal((await second.get(`${path}?after=1&wait=60`)).version, game.version);
  const woken = second.get(`${path}?after=${game.version}&wait=60`);
  await server.settle();
  await endTurn(first, game);
  assert.deepEqual((await woken).toMove, [1]);

  let expired;
  const waiting = second
    .get(`${path}?after=${game.version + 1}&wait=9999`)
    .then((it) => (expired = it));
  await server.settle();
  await server.advance(59);
  assert.equal(expired, undefined);
  while (!expired) await server.advance(1);
  assert.equal((await waiting).version, game.version + 1);
  await assertRefused(second.send('GET', `${path}?wait=5`), 400, 'missingField', /"after"/);
});
