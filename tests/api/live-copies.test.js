// An imported copy gives away no secret of a game that is still being played.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertRefused } from '../support/client.js';
import { assertVerifies } from '../support/commands.js';
import { act, endTurn, startGame } from '../support/games.js';
import { useServer } from '../support/server.js';

const server = useServer({ fakeClock: true });
const { admin } = server;

async function copyOf({ id }, query = '') {
  return admin.post(`/admin/games/import${query}`, await admin.get(`/admin/games/${id}/export`));
}

test("a copy does not show a rival's sealed choice, by play, a timeout or resigning", async () => {
  const [ann, bob] = await server.guests(2);
  const clock = { perTurnSeconds: 3600 };
  const options = { setup: 'draft' };
  const game = await startGame([ann, bob], { options, clock });
  const firstChoice = async (player) => (await player.get(`/games/${game.id}/legal`)).items[0];
  await act(bob, game, await firstChoice(bob));
  const copy = await copyOf(game);
  const path = `/games/${copy.id}`;
  assert.deepEqual([copy.held, copy.deadline], [true, null]);
  const tried = ann.send('POST', `${path}/actions`, await firstChoice(ann));
  await assertRefused(tried, 409, 'wrongStatus', /still being played/);
  await server.advance(3600);
  assert.equal((await ann.get(path)).version, copy.version);
  await assertRefused(ann.send('POST', `${path}/resign`), 409, 'wrongStatus', /still being played/);
  assert.equal((await ann.get(path)).state.players[1].hand, undefined);
  assert.doesNotMatch(JSON.stringify(await ann.all(`${path}/history`)), /"card"/);
});

test('a finished game gives players no file while a copy of it is being played', async () => {
  const [ann, bob] = await server.guests(2);
  const game = await startGame([ann, bob]);
  const copy = await copyOf(game);
  await ann.post(`/games/${game.id}/resign`);
  const file = `/games/${game.id}/export`;
  await assertRefused(ann.send('GET', file), 409, 'wrongStatus', /still being played/);
  await ann.post(`/games/${copy.id}/resign`);
  assert.deepEqual((await ann.get(file)).withheld, []);
});

test('a copy goes on once its original has ended, and a second waits for the first', async () => {
  const players = await server.guests(3);
  const game = await startGame(players, { clock: { perTurnSeconds: 100 } });
  const copies = [await copyOf(game), await copyOf(game)];
  const mine = async () => (await players[0].all('/me/games?turn=mine')).map(({ id }) => id);
  assert.deepEqual(await mine(), [game.id]);

  await admin.post(`/admin/games/${game.id}/abort`);
  await server.settle();
  const [first, second] = copies.map(({ id }) => id).sort();
  assert.deepEqual(await mine(), [first]);
  const { deadline } = await players[0].get(`/games/${first}`);
  assert.equal(Date.parse(deadline), server.now + 100_000);
  await admin.post(`/admin/games/${first}/abort`);
  await endTurn(players[0], { id: second });
  await assertVerifies(server.db);
});

test("an admin's own copy is not held, and holds up nothing", async () => {
  const players = await server.guests(2);
  const game = await startGame(players);
  await endTurn(admin, await copyOf(game, '?players=me'));
  await admin.post(`/admin/games/${game.id}/abort`);
  assert.equal((await copyOf(game)).held, false);
});

test('a rewind does not bring a game back beside its twin, and frees a held one', async () => {
  const players = await server.guests(2);
  const game = await startGame(players);
  const [freed, dropped] = [await copyOf(game), await copyOf(game)];
  const rewind = ({ id, version }) =>
    admin.send('POST', `/admin/games/${id}/rewind`, { version, reason: 'A slip.' });
  for (const { id } of [dropped, game]) await admin.post(`/admin/games/${id}/abort`);
  for (const each of [game, dropped]) await assertRefused(rewind(each), 409, 'conflict', /Abort/);
  await admin.post(`/admin/games/${freed.id}/abort`);
  assert.equal((await rewind(dropped)).body.held, false);
  await endTurn(players[0], dropped);
});
