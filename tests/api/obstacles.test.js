import assert from 'node:assert/strict';
import { test } from 'node:test';
import { PLAIN, rulesetsForTwo, startGame } from '../support/games.js';
import { useServer } from '../support/server.js';

const server = useServer();

test('only the seat to move is told why it cannot take an action', async () => {
  const [mover, waiter, stranger] = await server.guests(3);
  const { id, version } = await startGame([mover, waiter], { options: PLAIN });
  const path = `/games/${id}/obstacles`;
  assert.deepEqual((await mover.get(path)).obstacles, [
    { action: 'roll', code: 'noDie', detail: 'This game has no die.' },
  ]);
  assert.deepEqual(await waiter.get(path), { obstacles: [], version });
  assert.equal((await waiter.send('GET', `${path}?seat=0`)).status, 403);
  assert.equal((await stranger.send('GET', path)).status, 403);
});

test('an open table has no obstacles, and no game has one for a legal action', async () => {
  const players = await server.guests(2);
  const seats = [{ kind: 'me' }, { kind: 'open' }];
  const open = await players[0].post('/games', { ruleset: 'sample', seats, options: PLAIN });
  assert.deepEqual((await players[0].get(`/games/${open.id}/obstacles`)).obstacles, []);
  for (const ruleset of await rulesetsForTwo(server)) {
    const { id, toMove } = await startGame(players, { ruleset });
    const { obstacles } = await players[toMove[0]].get(`/games/${id}/obstacles`);
    for (const obstacle of obstacles) {
      const legal = await players[toMove[0]].all(`/games/${id}/legal?action=${obstacle.action}`);
      // An obstacle may be to only some actions of its kind, such as building a city.
      const fields = Object.keys(obstacle).filter((name) => name !== 'code' && name !== 'detail');
      const isBarred = (action) => fields.every((name) => action[name] === obstacle[name]);
      assert.deepEqual(legal.filter(isBarred), []);
    }
  }
});
