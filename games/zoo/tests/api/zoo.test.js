import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertRefused, Client } from '../../../../tests/support/client.js';
import { assertSchema } from '../../../../tests/support/contract.js';
import {
  assertShelvedGamesVerify,
  OLD_DATABASE,
  recordOf,
  thawedServer,
} from '../../../../tests/support/frozen.js';
import { act, chooseAction, seededRandom, startGame } from '../../../../tests/support/games.js';
import { serverFor, useServer } from '../../../../tests/support/server.js';
import { checkUndoOfReplies } from '../../../../tests/support/undo.js';

const server = useServer();
const ME = { kind: 'me' };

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

test('a zoo for one needs a target above the score that it starts with', async () => {
  const ann = await server.guest();
  const create = (seats, targetScore) =>
    ann.send('POST', '/games', { ruleset: 'zoo', seats, options: { targetScore, soloAppeal: 50 } });
  const { body } = await assertRefused(create([ME], 36), 400, 'invalidField', /more than 36/);
  assert.equal(body.field, 'options.targetScore');
  assert.equal((await create([ME], 37)).body.state.players[0].score, 36);
  assert.equal((await create([ME, ME], 36)).status, 201);
});

test('undo stops at a card that a bot draws, or plays from its hand', (t) =>
  checkUndoOfReplies(t, { ruleset: 'zoo' }, {
    draw: ({ events }) => events.some(({ gain }) => gain === 'cards'),
    hand: ({ action }) => ['playAnimal', 'playSponsor', 'discard'].includes(action.action),
  }));

test("a rematch of a game under earlier rules is played under today's", async (t) => {
  const own = await thawedServer(t, OLD_DATABASE);
  const { users, seen } = recordOf(OLD_DATABASE);
  await own.start();
  const { body: old } = seen.find(({ body }) => body.ruleset === 'zoo' && body.seats.length > 1);
  const rematch = (seat) => new Client(own, users[seat]).post(`/games/${old.id}/rematch`);
  await own.admin.post(`/admin/games/${old.id}/abort`);
  const { id, rulesVersion, options } = await rematch(0);
  assert.deepEqual([old.rulesVersion, rulesVersion, options], [1, 2, old.options]);
  await own.restart();
  assert.equal((await rematch(1)).id, id);
  await assertShelvedGamesVerify(own);
});

test('a resignation ends a game of two as "abandoned"', async () => {
  const players = await server.guests(2);
  const { id } = await startGame(players, { ruleset: 'zoo' });
  assert.equal((await players[0].post(`/games/${id}/resign`)).result.reason, 'abandoned');
});
