// What is done on one server holds on all.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertRefused, Client } from '../support/client.js';
import { act, endTurn, startGame } from '../support/games.js';
import { PASSWORD } from '../support/server.js';
import { readMetrics } from '../support/watching.js';
import { at, until, useCluster } from './cluster.js';

const cluster = useCluster({ size: 2, proxied: true });

/** Ann is at one server and Bob at the other, and both servers have the game in memory. */
async function table() {
  const [ann, bob] = await cluster.guests();
  const game = await startGame([ann, bob]);
  const path = `/games/${game.id}`;
  for (const player of [ann, bob]) await player.get(path);
  return { ann, bob, game, path };
}

// Then only a server that asks the database can pass, and none by the luck of a quick NOTIFY.
function withoutNotifications(t) {
  cluster.proxies.forEach((proxy) => proxy.deafen());
  t.after(() => cluster.proxies.forEach((proxy) => proxy.mend()));
}

async function streamOf(player, path) {
  const stream = await player.stream(`${path}/events`);
  await stream.next();
  return stream;
}

test('whoever acts on one server reads it on another, and plays on there', async (t) => {
  withoutNotifications(t);
  const { ann, bob, game, path } = await table();
  const passed = await act(ann, game, { action: 'pass' });
  assert.deepEqual(await at(bob.server, ann).get(path), passed);
  const undone = await at(bob.server, ann).post(`${path}/undo`);
  assert.deepEqual(await ann.get(path), undone);
  await endTurn(ann, game);
  assert.equal((await endTurn(bob, game)).version, game.version + 4);
  assert.deepEqual((await ann.get(path)).toMove, [0]);
});

test('a new name shows on every server, and frees the old one', async (t) => {
  withoutNotifications(t);
  const { ann, bob, path } = await table();
  await at(bob.server, ann).get('/me');
  await ann.patch('/me', { name: 'Annabel' });
  assert.equal((await bob.get(path)).seats[0].name, 'Annabel');
  assert.equal((await at(bob.server, ann).get('/me')).name, 'Annabel');
  await bob.patch('/me', { name: ann.name });
});

// Each is given a log-in at one server, and gives a token and the way to end it there.
const ENDINGS = {
  'a log-out': (user) => [user.token, () => user.delete('/tokens/current')],
  async 'a revoked API token'(user) {
    const { id, token } = await user.post('/me/tokens', { name: 'Bot' });
    return [token, () => user.delete(`/me/tokens/${id}`)];
  },
  async 'an ended device'(user) {
    const { link } = await user.post('/me/links');
    const { token } = await user.post('/tokens', { link });
    const { id } = (await user.all('/me/devices')).find(({ thisDevice }) => !thisDevice);
    return [token, () => user.delete(`/me/devices/${id}`)];
  },
  async 'a new password'(user) {
    await user.patch('/me', { password: PASSWORD });
    const { token } = await user.post('/tokens', { name: user.name, password: PASSWORD });
    return [token, () => user.patch('/me', { password: 'a new one', currentPassword: PASSWORD })];
  },
  'a deleted account': (user) => [user.token, () => user.delete('/me')],
  "an admin's ban": ({ token, id, server }) => [
    token,
    () => server.admin.post(`/admin/users/${id}/ban`),
    [403, 'banned'],
  ],
};

for (const [what, prepare] of Object.entries(ENDINGS)) {
  test(`${what} on one server is refused at once by another`, async (t) => {
    withoutNotifications(t);
    const [ann, bob] = await cluster.guests();
    const [token, end, refusal = [401, 'invalidToken']] = await prepare(ann);
    const elsewhere = new Client(bob.server, { token });
    await elsewhere.get('/me');
    await end();
    await assertRefused(elsewhere.send('GET', '/me'), ...refusal);
  });

  test(`${what} on one server ends that token's streams on another`, async () => {
    const { ann, bob, path } = await table();
    const [token, end] = await prepare(ann);
    const elsewhere = new Client(bob.server, { token });
    const streams = [await streamOf(elsewhere, path), await streamOf(elsewhere, '/me')];
    await end();
    for (const stream of streams) assert.equal(await stream.next(), null);
  });
}

test('a lifted ban is lifted everywhere', async (t) => {
  withoutNotifications(t);
  const [ann, bob] = await cluster.guests();
  await ann.server.admin.post(`/admin/users/${bob.id}/ban`);
  await assertRefused(bob.send('GET', '/me'), 403, 'banned');
  await ann.server.admin.post(`/admin/users/${bob.id}/unban`);
  await bob.get('/me');
});

test("a game's stream has each version once, whichever server made it", async () => {
  const { ann, bob, game, path } = await table();
  const stream = await streamOf(bob, path);
  await act(ann, game, { action: 'pass' });
  await endTurn(at(bob.server, ann), game);
  await endTurn(at(ann.server, bob), game);
  const { version } = await ann.post(`${path}/resign`);
  const events = [];
  while (events.length < 5) events.push(await stream.next());
  assert.deepEqual(
    events.map(({ event, id }) => id ?? event),
    [version - 3, version - 2, version - 1, version, 'end'],
  );
  assert.deepEqual(events[3].data, await bob.get(path));
});

test('a long poll is woken by another server', async () => {
  const { ann, bob, game, path } = await table();
  const woken = bob.get(`${path}?after=${game.version}&wait=60`);
  await until(async () => (await readMetrics(bob.server))['turnkeep_listeners{kind="poll"}'] > 0);
  await endTurn(ann, game);
  assert.deepEqual((await woken).toMove, [1]);
});

test('my stream tells of games that its server has never seen', async () => {
  const [ann, bob] = await cluster.guests();
  const stream = await streamOf(bob, '/me');
  const seats = [{ kind: 'me' }, { kind: 'invite', name: bob.name }];
  const game = await ann.post('/games', { ruleset: 'sample', seats });
  const assertHears = async (version, status, yourTurn) =>
    assert.deepEqual((await stream.next()).data, { id: game.id, version, status, yourTurn });
  await assertHears(1, 'open', false);
  await at(ann.server, bob).post(`/games/${game.id}/join`);
  await assertHears(2, 'active', false);
  await endTurn(ann, game);
  await assertHears(3, 'active', true);
});

test('chat reaches the players on another server, and no spectator or muter', async () => {
  const { ann, bob, game, path } = await table();
  const say = (text) => ann.post(`${path}/chat`, { text });
  const [stream, home] = [await streamOf(bob, path), await streamOf(bob, '/me')];
  const spectator = await streamOf(bob.server.anonymous, path);
  const line = await say('Hello');
  assert.deepEqual(await stream.next(), { event: 'chat', data: line });
  assert.deepEqual(await home.next(), { event: 'chat', data: { gameId: game.id } });
  await ann.server.admin.delete(`/admin${path}/chat/${line.id}`, { reason: 'Too friendly.' });
  assert.deepEqual(await stream.next(), { event: 'chatRemoved', data: { id: line.id } });
  await at(ann.server, bob).put(`/me/mutes/${ann.id}`);
  await say('Are you there?');
  await endTurn(ann, game);
  for (const deaf of [stream, spectator]) assert.equal((await deaf.next()).event, 'game');
});

test('someone removed from a private table on one server loses its stream on another', async () => {
  const [ann, bob] = await cluster.guests();
  const seats = [{ kind: 'me' }, { kind: 'invite', name: bob.name }];
  const { id } = await ann.post('/games', { ruleset: 'sample', seats, visibility: 'private' });
  const stream = await streamOf(bob, `/games/${id}`);
  await ann.put(`/games/${id}/seats/1`, { kind: 'bot' });
  assert.equal((await stream.next()).event, 'gone');
  await assertRefused(bob.send('GET', `/games/${id}`), 404, 'notFound');
});
