import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertVerifies } from '../../../../tests/support/commands.js';
import { act, startGame } from '../../../../tests/support/games.js';
import { serverFor } from '../../../../tests/support/server.js';

test('the first of four to return provinces can take that back until the last has', async (t) => {
  const server = await serverFor(t);
  const players = await server.guests(4);
  const game = await startGame(players, { ruleset: 'mythotopia', options: { setup: 'draft' } });
  const path = `/games/${game.id}`;
  const choose = async (seat) =>
    act(players[seat], game, (await players[seat].get(`${path}/legal?limit=1`)).items[0]);
  for (const seat of [2, 3, 0]) await choose(seat);
  assert.deepEqual((await players[2].post(`${path}/undo`)).toMove, [1, 2]);
  const repeats = (await players[2].all(`${path}/history`)).slice(-2);
  assert.deepEqual(repeats.map(({ seat }) => seat), [3, 0]);
  assert.deepEqual((await players[3].post(`${path}/undo`)).toMove, [1, 2, 3]);
  for (const seat of [1, 2, 3]) await choose(seat);
  assert.equal((await players[0].get(path)).canUndo, false);
  await assertVerifies(server.db);
});
