// Two servers judge a request each before either has committed.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertRefused } from '../support/client.js';
import { contestedGame, startGame } from '../support/games.js';
import { sampleBoard } from '../support/maps.js';
import { REACH_LOOPBACK, receiverFor } from '../support/receivers.js';
import { at, useCluster } from './cluster.js';

const cluster = useCluster({
  env: {
    ...REACH_LOOPBACK,
    TURNKEEP_LIMITS_RATE: 'on',
    TURNKEEP_LIMITS_SIGN_UPS_PER_HOUR: 1000,
    TURNKEEP_LIMITS_GAMES_PER_USER: 2,
    TURNKEEP_LIMITS_MAPS_PER_USER: 1,
    TURNKEEP_LIMITS_API_TOKENS_PER_USER: 1,
    TURNKEEP_LIMITS_CHAT_LINES_PER_GAME: 1,
  },
});
const OPEN_TABLE = { ruleset: 'sample', seats: [{ kind: 'me' }, { kind: 'open' }] };

/** Sends what `request(caller, index)` sends, as the user, to both. The better reply is first. */
async function onBoth(t, user, request) {
  const sends = cluster.servers.map((server, index) => () => request(at(server, user), index));
  return (await cluster.race(t, ...sends)).sort((a, b) => a.status - b.status);
}

async function assertOneWins(racing, ...refusal) {
  const [winner, loser] = await racing;
  assert.ok(winner.status < 300, winner.text);
  await assertRefused(loser, ...refusal);
  return winner.body;
}

async function table() {
  const [ann, bob] = await cluster.guests();
  const game = await startGame([ann, bob]);
  const path = `/games/${game.id}`;
  async function assertVersionsAdded(count) {
    for (const player of [ann, bob])
      assert.equal((await player.get(path)).version, game.version + count);
  }
  const post = (tail, body, headers) => (caller) =>
    caller.send('POST', path + tail, body, { headers });
  return { ann, bob, game, path, post, assertVersionsAdded };
}

test('of two actions that cannot both stand, one does', async (t) => {
  const { ann, post, assertVersionsAdded } = await table();
  await assertOneWins(onBoth(t, ann, post('/actions', { action: 'endTurn' })), 409, 'notYourTurn');
  await assertVersionsAdded(1);
});

test('two actions that can both stand are played in turn', async (t) => {
  const { ann, game, post, assertVersionsAdded } = await table();
  const replies = await onBoth(t, ann, post('/actions', { action: 'pass' }));
  assert.deepEqual(replies.map(({ body }) => body.version - game.version).sort(), [1, 2]);
  await assertVersionsAdded(2);
});

test('If-Match lets only one of them through', async (t) => {
  const { ann, path, post, assertVersionsAdded } = await table();
  const headers = { 'if-match': (await ann.send('GET', path)).headers.etag };
  await assertOneWins(onBoth(t, ann, post('/actions', { action: 'pass' }, headers)), 412, 'stale');
  await assertVersionsAdded(1);
});

async function assertDoneOnce(racing) {
  const [first, second] = await racing;
  assert.ok(second.status < 300, second.text);
  assert.deepEqual([first.status, first.body], [second.status, second.body]);
  const replayed = [first, second].map(({ headers }) => headers['idempotency-replayed']);
  assert.deepEqual(replayed.sort(), ['true', undefined]);
}

// The first could be played twice, and the second would be refused as out of turn.
for (const action of ['pass', 'endTurn']) {
  test(`one Idempotency-Key at two servers plays one "${action}"`, async (t) => {
    const { ann, post, assertVersionsAdded } = await table();
    await assertDoneOnce(onBoth(t, ann, post('/actions', { action }, { 'idempotency-key': 'a' })));
    await assertVersionsAdded(1);
  });
}

test('one Idempotency-Key at two servers makes one table, or one line of chat', async (t) => {
  const { ann, path, post } = await table();
  const headers = { 'idempotency-key': 'table' };
  await assertDoneOnce(onBoth(t, ann, (it) => it.send('POST', '/games', OPEN_TABLE, { headers })));
  assert.equal((await ann.all('/me/games')).length, 2);
  await assertDoneOnce(onBoth(t, ann, post('/chat', { text: 'Hi' }, { 'idempotency-key': 'hi' })));
  assert.equal((await ann.all(`${path}/chat`)).length, 1);
});

test('one Idempotency-Key for moves in two games plays only one', async (t) => {
  const { ann, bob, game } = await table();
  const games = [game, await startGame([ann, bob])];
  const headers = { 'idempotency-key': 'a' };
  const pass = (caller, index) =>
    caller.send('POST', `/games/${games[index].id}/actions`, { action: 'pass' }, { headers });
  await assertOneWins(onBoth(t, ann, pass), 422, 'idempotencyKeyReused');
  const added = (await ann.all('/me/games')).map(({ version }) => version - game.version);
  assert.deepEqual(added.sort(), [0, 1]);
});

test('the last seat goes to one', async (t) => {
  const [[host], rivals] = [await cluster.guests(), await cluster.guests()];
  const { id } = await host.post('/games', OPEN_TABLE);
  const join = (_, index) => rivals[index].send('POST', `/games/${id}/join`);
  const { seats } = await assertOneWins(onBoth(t, host, join), 409, 'tableFull');
  assert.deepEqual((await host.get(`/games/${id}`)).seats, seats);
});

test('a name goes to one, whether signing up or renaming', async (t) => {
  const users = await cluster.guests();
  const signUp = (caller, index) => caller.send('POST', '/guests', { name: ['Zoë', 'ZOË'][index] });
  await assertOneWins(onBoth(t, {}, signUp), 409, 'nameTaken');
  const rename = (_, index) => users[index].send('PATCH', '/me', { name: 'Yan' });
  await assertOneWins(onBoth(t, {}, rename), 409, 'nameTaken');
});

test('quotas count what every server is doing', async (t) => {
  const { ann, path } = await table();
  for (const [address, body] of [
    ['/games', OPEN_TABLE],
    ['/maps', sampleBoard(['H$H'])],
    ['/me/tokens', { name: 'Bot' }],
    [`${path}/chat`, { text: 'Hi' }],
  ]) {
    const add = (caller) => caller.send('POST', address, body);
    await assertOneWins(onBoth(t, ann, add), 429, 'quotaReached');
  }
  const receiver = await receiverFor(t);
  for (let count = 0; count < 9; count++) await receiver.listen(ann, `/${count}`);
  const listen = (caller, index) =>
    caller.send('POST', '/me/channels', { kind: 'ntfy', target: `${receiver.url}/last${index}` });
  await assertOneWins(onBoth(t, ann, listen), 429, 'quotaReached');
});

test('games that end at once on two servers both count in the ratings', async (t) => {
  const [first] = cluster.servers;
  const players = [await first.register('Winner'), await first.register('Loser')];
  const games = [await contestedGame(players), await contestedGame(players)];
  const resign = (caller, index) => caller.send('POST', `/games/${games[index].id}/resign`);
  await onBoth(t, players[1], resign);
  const rows = first.sql('SELECT games, wins FROM ratings ORDER BY wins');
  assert.deepEqual(rows, [{ games: 2, wins: 0 }, { games: 2, wins: 2 }]);
});
