// Only the tests' own server can be made to repeat its luck.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { SHIPPED, startShippedGame } from '../support/installed.js';
import { serverFor } from '../support/server.js';

const env = { TEST_LUCK: 'the same' };

async function deal(server) {
  const players = await server.guests(2);
  const { id } = await startShippedGame(players);
  const { seed } = await server.admin.get(`/admin/games/${id}`);
  assert.match(seed, /^[0-9a-f]{64}$/);
  return { seed, id, token: players[0].token };
}

async function dealOnTwoServers(t, options) {
  return [await deal(await serverFor(t, options)), await deal(await serverFor(t, options))];
}

test("the tests' server repeats its seeds, but not its ids or tokens", async (t) => {
  const [first, second] = await dealOnTwoServers(t, { env });
  assert.equal(first.seed, second.seed);
  assert.notEqual(first.id, second.id);
  assert.notEqual(first.token, second.token);
});

test('the shipped server repeats nothing', async (t) => {
  const [first, second] = await dealOnTwoServers(t, { env, ...SHIPPED });
  assert.notEqual(first.seed, second.seed);
});

test('games differ within a server, after its restart, and on another', async (t) => {
  const [server, other] = [await serverFor(t), await serverFor(t)];
  const games = [await deal(server), await deal(server), await deal(other)];
  await server.restart();
  games.push(await deal(server));
  assert.equal(new Set(games.map(({ seed }) => seed)).size, games.length);
});
