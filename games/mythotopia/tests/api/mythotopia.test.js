import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertRefused } from '../../../../tests/support/client.js';
import {
  act,
  chooseAction,
  play,
  seededRandom,
  startGame,
} from '../../../../tests/support/games.js';
import { assertTwinsLookAlike } from '../../../../tests/support/secrets.js';
import { useServer } from '../../../../tests/support/server.js';

const server = useServer({ fakeClock: true });
const ruleset = 'mythotopia';

/** Those that get somewhere are likelier. */
function eagerly(actions, random) {
  const eager = actions.filter((it) => /^(end(War|Game)|build|invade|patronage)$/.test(it.action));
  return chooseAction(eager.length > 0 && random() < 0.7 ? eager : actions, random);
}

function assertTwins(options, choose) {
  const tried = [{ action: 'pass' }, { action: 'discard', cards: ['armyStart', 'blore'] }];
  return assertTwinsLookAlike(server, { ruleset, options }, tried, choose);
}

test('it describes itself', async () => {
  const listed = (await server.anonymous.all('/rulesets')).find(
    ({ id }) => id === 'mythotopia',
  );
  assert.deepEqual([listed.minSeats, listed.maxSeats], [2, 4]);
  assert.deepEqual(
    listed.options.map(({ key }) => key),
    ['map', 'setup', 'ending', 'maxRounds'],
  );
  const ruleset = await server.anonymous.get('/rulesets/mythotopia');
  assert.match(ruleset.rules, /Martin Wallace/);
  assert.equal(Object.keys(ruleset.victoryCards).length, 13);
});

test('a refusal has a code and a reason, and a preview the events that follow', async () => {
  const players = await server.guests(2);
  const { id, state } = await startGame(players, { ruleset });
  const submit = (action, query = '') =>
    players[0].send('POST', `/games/${id}/actions${query}`, action);
  const province = Object.keys(state.map).find((key) => state.map[key].owner === 0);
  const named = new RegExp(province, 'i');
  await assertRefused(submit({ action: 'endWar', province }), 422, 'noWar', named);
  await assertRefused(submit({ action: 'endGame' }), 422, 'tooEarly');
  const [reserve] = await players[0].all(`/games/${id}/legal?action=reserve`);
  const { preview } = (await submit(reserve, '?dryRun=true')).body;
  assert.deepEqual((await submit(reserve)).body.events, preview.events);
});

test('the seat to move is told why it cannot take an action, but not in a draft', async () => {
  const players = await server.guests(2);
  const obstaclesOf = async (options) => {
    const { id } = await startGame(players, { ruleset, options });
    return (await players[0].get(`/games/${id}/obstacles`)).obstacles;
  };
  assert.deepEqual(
    (await obstaclesOf({})).filter(({ action }) => action === 'endWar'),
    [{ action: 'endWar', code: 'noWar', detail: 'You are not in any war.' }],
  );
  assert.deepEqual(await obstaclesOf({ setup: 'draft' }), []);
});

test('which cards a seat discards, removes, undoes and keeps reaches nobody else', async () => {
  await assertTwins({}, async (keeper, game, variant) => {
    const { hand } = (await keeper.get(`/games/${game.id}`)).state.players[0];
    await act(keeper, game, { action: 'discard', cards: [hand[4 - variant]] });
    await keeper.post(`/games/${game.id}/undo`);
    await act(keeper, game, { action: 'discard', cards: [hand[variant]] });
    await act(keeper, game, { action: 'removeCards', cards: [hand[2 + variant]] });
  });
});

test('which provinces a seat returns reaches nobody who has yet to choose', async () => {
  await assertTwins({ setup: 'draft' }, async (keeper, game, variant) => {
    await act(keeper, game, (await keeper.all(`/games/${game.id}/legal`))[variant]);
  });
});

for (const [seats, options] of [
  [2, { maxRounds: 60 }],
  [3, { maxRounds: 30, setup: 'draft' }],
  [4, { maxRounds: 30, ending: 'lastRound' }],
]) {
  test(`${seats} players play to the end from the legal lists, within the schemas`, async () => {
    const players = await server.guests(seats);
    const game = await startGame(players, { ruleset, options, seed: `table of ${seats}` });
    const { result, state } = await play(players, game, seededRandom(seats), Infinity, eagerly);
    assert.deepEqual(result.scores, state.players.map(({ score }) => score));
    assert.equal(result.scores[result.winners[0]], Math.max(...result.scores));
  });
}

test('a resignation ends a game of two as "lastSeatLeft"', async () => {
  const players = await server.guests(2);
  const { id } = await startGame(players, { ruleset });
  assert.equal((await players[0].post(`/games/${id}/resign`)).result.reason, 'lastSeatLeft');
});
