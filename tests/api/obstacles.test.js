import assert from 'node:assert/strict';
import { test } from 'node:test';
import { startGame } from '../support/games.js';
import { useServer } from '../support/server.js';

const server = useServer();

test('only the seat to move is told why it cannot take an action', async () => {
  const [mover, waiter, stranger] = await server.guests(3);
  const { id, version } = await startGame([mover, waiter]);
  const path = `/games/${id}/obstacles`;
  const { obstacles } = await mover.get(path);
  assert.deepEqual(
    obstacles.filter(({ action }) => action === 'endWar'),
    [{ action: 'endWar', code: 'noWar', detail: 'You are not in any war.' }],
  );
  assert.deepEqual(await waiter.get(path), { obstacles: [], version });
  assert.equal((await waiter.send('GET', `${path}?seat=0`)).status, 403);
  assert.equal((await stranger.send('GET', path)).status, 403);
});

test('an open table, a draft and another game have no obstacles', async () => {
  const players = await server.guests(2);
  const seats = [{ kind: 'me' }, { kind: 'open' }];
  for (const { id } of [
    await players[0].post('/games', { ruleset: 'mythotopia', seats }),
    await startGame(players, { options: { setup: 'draft' } }),
    await startGame(players, { ruleset: 'zoo' }),
  ]) {
    assert.deepEqual((await players[0].get(`/games/${id}/obstacles`)).obstacles, []);
  }
});
