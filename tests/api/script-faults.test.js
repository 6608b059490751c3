// A script that fails, or is slow, on a host's server.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { GOALS, UNLUCKY, add, race, raceFolder, totalOf } from '../support/added-games.js';
import { assertRefused } from '../support/client.js';
import { assertVerifies } from '../support/commands.js';
import { act } from '../support/games.js';
import { serverFor } from '../support/server.js';

const WITH_BOT = [{ kind: 'me' }, { kind: 'bot', level: 'hard' }];
const count = (server, pattern) => server.log.split(pattern).length - 1;

async function hostRace(t) {
  const server = await serverFor(t, { fakeClock: true });
  await raceFolder(t).addTo(server.db);
  return [server, await server.guest()];
}

test('a fault refuses one action, and the log says how to meet it again', async (t) => {
  const [server, ann] = await hostRace(t);
  const game = await act(ann, await race(ann, { options: { goal: GOALS.twoFails } }), add(1));
  const path = `/games/${game.id}`;
  for (const query of ['', '?dryRun=true']) {
    const reply = ann.send('POST', `${path}/actions${query}`, add(2));
    await assertRefused(reply, 500, 'internal', /^That met a fault in the game's rules\.$/);
  }
  const where = `race 1, at version ${game.version}, seat 1: ${JSON.stringify(add(2))}`;
  const line = `game ${game.id} (${where}) failed: game.lua:18: Unlucky.`;
  await server.assertLogs(/Unlucky[^]*Unlucky/);
  assert.equal(count(server, line), 2, server.log);
  assert.equal((await ann.get(path)).version, game.version);
  assert.equal(totalOf(await act(ann, game, add(1))), 2);
  await assertRefused(ann.send('GET', '/dev'), 404, 'notFound');
  assert.equal((await ann.get('/session')).dev, undefined);
});

test('a timeout that keeps failing is soon tried only once an hour', async (t) => {
  const [server, ann] = await hostRace(t);
  const clock = { perTurnSeconds: 100, onTimeout: 'pass' };
  const game = await race(ann, { options: { goal: GOALS.allFail }, clock });
  await server.advance(100);
  for (let i = 0; i < 14; i++) await server.advance(10);
  await server.advance(3600);
  assert.equal((await ann.post(`/games/${game.id}/resign`)).status, 'finished');
  await server.kill('SIGTERM');
  assert.equal(count(server, UNLUCKY), 10);
});

test('a bot whose search fails plays at random, and so does a hint', async (t) => {
  const [server, ann] = await hostRace(t);
  const game = await race(ann, { options: { goal: GOALS.searchFails }, seats: WITH_BOT });
  for (let turn = 0; turn < 2; turn++) {
    await act(ann, game, (await ann.get(`/games/${game.id}/hint`)).action);
    await server.settle();
  }
  assert.equal((await ann.get(`/games/${game.id}`)).version, game.version + 4);
  await server.kill('SIGTERM');
  assert.match(server.log, /^turnkeep: .*a bot's search.*game\.lua:12: No idea\.\n$/);
});

test('slow games take turns, and their past can be read', async (t) => {
  const [server, ann] = await hostRace(t);
  const playOut = async () => {
    let game = await race(ann, { options: { goal: GOALS.slow } });
    while (game.status === 'active') game = await act(ann, game, add(2));
    return game;
  };
  const [game] = await Promise.all([playOut(), playOut(), playOut()]);
  const snapshots = "SELECT version FROM entries WHERE kind = 'action' AND snapshot IS NOT NULL";
  assert.equal(server.sql(snapshots).length, 3 * 12);
  assert.equal(totalOf(await ann.get(`/games/${game.id}?version=${game.version - 1}`)), 22);
  assert.equal(await assertVerifies(server.db), 3);
});
