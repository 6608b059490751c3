import assert from 'node:assert/strict';
import { test } from 'node:test';
import { act, endTurn, play, seededRandom, startGame } from '../support/games.js';
import { assertTwinsLookAlike, everything } from '../support/secrets.js';
import { useServer } from '../support/server.js';

const server = useServer({ fakeClock: true });
const TRIED = [{ action: 'pass' }, { action: 'roll' }, { action: 'discard', card: 1 }];

test('which cards a seat discards, undoes and keeps reaches nobody else', async () => {
  await assertTwinsLookAlike(server, {}, TRIED, async (keeper, game, variant) => {
    const { hand } = (await keeper.get(`/games/${game.id}`)).state.players[0];
    await act(keeper, game, { action: 'discard', card: hand[4 - variant] });
    await keeper.post(`/games/${game.id}/undo`);
    await act(keeper, game, { action: 'discard', card: hand[variant] });
  });
});

test('what a seat chooses in a draft reaches nobody who has yet to choose', async () => {
  const fields = { options: { setup: 'draft' } };
  await assertTwinsLookAlike(server, fields, TRIED, async (keeper, game, variant) => {
    await act(keeper, game, (await keeper.all(`/games/${game.id}/legal`))[variant]);
  });
});

test('only its own seat and an admin see a hand, and only an admin sees the seed', async () => {
  const players = await server.guests(2);
  const game = await play(players, await startGame(players), seededRandom(5), 40);
  const full = await server.admin.get(`/admin/games/${game.id}`);
  const handsSeenBy = async (viewer) =>
    (await viewer.get(`/games/${game.id}`)).state.players.map(({ hand }) => hand);
  const [first, second] = full.state.players.map(({ hand }) => hand);
  assert.deepEqual(await handsSeenBy(players[0]), [first, undefined]);
  assert.deepEqual(await handsSeenBy(players[1]), [undefined, second]);
  assert.deepEqual(await handsSeenBy(server.anonymous), [undefined, undefined]);

  const seed = Buffer.from(full.seed, 'hex');
  const forms = [full.seed, seed.toString('base64'), [...seed].join(',')].map((it) =>
    it.slice(0, 12),
  );
  for (const text of await everything(players[0], game, TRIED)) {
    for (const form of [...forms, '"seed"', '"rng"']) assert.ok(!text.includes(form), form);
  }
});

test('two new games shuffle differently, unless an admin gives both one seed', async () => {
  const players = await server.guests(2);
  const deal = async (fields) =>
    (await endTurn(players[0], await startGame(players, fields))).state;
  assert.notDeepEqual(await deal(), await deal());
  assert.deepEqual(await deal({ seed: 7 }), await deal({ seed: '7' }));
  const { id, state } = await startGame(players);
  const { seed } = await server.admin.get(`/admin/games/${id}`);
  assert.deepEqual((await startGame(players, { seed })).state, state);
});

test('a version that has been read by one viewer is never given to another', async () => {
  const players = await server.guests(2);
  const game = await startGame(players);
  const path = `/games/${game.id}`;
  const handsSeen = async (viewer, prefix = '') =>
    (await viewer.get(prefix + path)).state.players.map((player) => 'hand' in player);
  for (let pass = 0; pass < 2; pass++) {
    assert.deepEqual(await handsSeen(server.admin, '/admin'), [true, true]);
    assert.deepEqual(await handsSeen(players[0]), [true, false]);
    assert.deepEqual(await handsSeen(players[1]), [false, true]);
    assert.deepEqual(await handsSeen(server.anonymous), [false, false]);
  }
  const moved = await endTurn(players[0], game);
  assert.deepEqual([await players[0].get(path), await players[0].get(path)], [moved, moved]);
});
