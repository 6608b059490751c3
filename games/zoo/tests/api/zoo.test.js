import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertRefused } from '../../../../tests/support/client.js';
import { assertSchema } from '../../../../tests/support/contract.js';
import { act, chooseAction, seededRandom, startGame } from '../../../../tests/support/games.js';
import { serverFor, useServer } from '../../../../tests/support/server.js';

const server = useServer();

test('the reference and the setup have the cards, and a hand only its holder', async () => {
  const players = await server.guests(2);
  const game = await startGame(players, { ruleset: 'zoo', options: { map: '0' } });
  const ruleset = await server.anonymous.get('/rulesets/zoo');
  const setup = await server.anonymous.get(`/games/${game.id}/setup`);
  assertSchema('ZooSetup', setup);
  assert.deepEqual([setup.animals.length, setup.sponsors.length], [80, 12]);
  assert.deepEqual(ruleset.animals, setup.animals);
  assert.equal(setup.map.cells.length, 58);
  assert.deepEqual(game.state.players.map(({ hand }) => hand?.length), [undefined, 4]);
});

test('a chain of bonuses survives a restart, and can be undone', async (t) => {
  const own = await serverFor(t);
  const [player] = await own.guests(1);
  const game = await startGame([player], { ruleset: 'zoo', seed: 'a' });
  await act(player, game, { action: 'choose', card: 'build' });
  const size2 = { action: 'place', building: 'size2', cells: [[1, 0], [1, -1]] };
  const { state } = await act(player, game, size2);
  assert.deepEqual(state.pending.map(({ decision }) => decision), ['freeKiosk', 'action']);

  await own.restart();
  const path = `/games/${game.id}`;
  assert.deepEqual((await player.get(path)).state, state);
  const { items } = await player.get(`${path}/legal?action=place`);
  assert.deepEqual(items.map(({ cells }) => String(cells)), ['1,1', '2,-1', '2,0']);
  const onRock = { action: 'place', building: 'kiosk', cells: [[0, 0]] };
  await assertRefused(player.send('POST', `${path}/actions`, onRock), 422, 'notLand');
  assert.deepEqual((await player.post(`${path}/undo`)).state.players[0].buildings, []);
});

test('an action with no playable card waits, and looks like one that was given up', async () => {
  const [player, rival] = await server.guests(2);
  const game = await startGame([player, rival], { ruleset: 'zoo' });
  assert.equal(game.rulesVersion, 2);
  await act(player, game, { action: 'takeToken', card: 'build' });
  await act(rival, game, { action: 'takeToken', card: 'build' });
  const { events, toMove } = await act(player, game, { action: 'choose', card: 'animals' });
  assert.deepEqual([events.map(({ type }) => type), toMove], [['chose'], [0]]);
  assert.deepEqual((await player.get(`/games/${game.id}/legal`)).items, [{ action: 'done' }]);
  assert.deepEqual((await act(player, game, { action: 'done' })).toMove, [1]);
});

test('two players play to the end from the legal lists, within the schemas', async () => {
  const players = await server.guests(2);
  const random = seededRandom(3);
  let game = await startGame(players, { ruleset: 'zoo', seed: 'b', options: { targetScore: 10 } });
  const seen = new Set();
  while (game.status === 'active') {
    const player = players[game.toMove[0]];
    const { items } = await player.get(`/games/${game.id}/legal`);
    const [best] = game.state.players[game.toMove[0]].row.slice(-1);
    const eager = items.filter(({ action, card }) =>
      action === 'choose' ? card === best : !['takeToken', 'done'].includes(action));
    game = await act(player, game, chooseAction(eager.length > 0 ? eager : items, random));
    assertSchema('ZooState', game.state);
    for (const { type } of game.events) seen.add(type);
  }
  assert.equal(game.result.reason, 'targetScore');
  assert.deepEqual(game.result.scores, game.state.players.map(({ score }) => score));
  for (const type of ['placed', 'animalPlayed', 'upgraded', 'income']) {
    assert.ok(seen.has(type), type);
  }
});
