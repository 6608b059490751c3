import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertRefused, blameOf } from '../../../../tests/support/client.js';
import { act, play, seededRandom, startGame } from '../../../../tests/support/games.js';
import { provincesCsv, sampleBoard } from '../../../../tests/support/maps.js';
import { useServer } from '../../../../tests/support/server.js';
import { mazeFile, nodeAt } from '../maps.js';

const server = useServer({ fakeClock: true });

function create(player, map, seatCount = 2) {
  const seats = Array(seatCount).fill({ kind: 'me' });
  return player.send('POST', '/games', { ruleset: 'maze', seats, options: { map } });
}

test('hints do not walk to treasure that the seat has not seen', async () => {
  const ann = await server.guest();
  const { id } = await ann.post('/maps', mazeFile(['$..S......E']));
  for (let round = 0; round < 4; round++) {
    const game = await startGame([ann], { ruleset: 'maze', options: { map: id } });
    const { board } = await ann.get(`/games/${game.id}/setup`);
    const { action } = await ann.get(`/games/${game.id}/hint`);
    assert.deepEqual(action, { action: 'step', to: nodeAt(board, 5, 1) });
  }
});

test('a maze keeps its treasure spots from every player, its owner too', async () => {
  const players = await server.guests(2);
  const [ann, bob] = players;
  const { id: map } = await ann.post('/maps', mazeFile(['S.$E', 'S...']));
  let game = await startGame(players, { ruleset: 'maze', options: { map } });
  const { board } = await bob.get(`/games/${game.id}/setup`);
  for (const viewer of [ann, bob, server.anonymous]) {
    assert.doesNotMatch(
      (await viewer.send('GET', `/games/${game.id}/setup`)).text,
      /treasureSpawn/,
    );
  }

  const step = (x) => ({ action: 'step', to: nodeAt(board, x, 1) });
  const blind = await ann.send('POST', `/games/${game.id}/actions?dryRun=true`, step(2));
  assert.doesNotMatch(blind.text, /spotted/);
  game = await act(ann, game, step(2));
  assert.deepEqual([game.state.treasure, game.canUndo], [[nodeAt(board, 3, 1)], false]);
  assert.deepEqual((await bob.get(`/games/${game.id}`)).state.treasure, []);
  assert.doesNotMatch((await bob.send('GET', `/games/${game.id}/history`)).text, /spotted/);
  const { preview } = await ann.post(`/games/${game.id}/actions?dryRun=true`, step(3));
  assert.deepEqual([preview.points, preview.events.at(-1).type], [2, 'found']);

  await act(ann, game, step(3));
  await act(ann, game, step(4));
  game = await act(bob, game, { action: 'endTurn' });
  assert.deepEqual(game.result, { winners: [0], scores: [5, 0], reason: 'endReached' });
});

test('a maze run alone is won', async () => {
  const ann = await server.guest();
  const { id } = await ann.post('/maps', mazeFile(['SE']));
  const game = await play([ann], (await create(ann, id, 1)).body, seededRandom(3));
  assert.deepEqual(game.result.winners, [0]);
});

test('a check marks a start that leads nowhere, on the board that it gives back', async () => {
  const checked = await server.anonymous.post('/maps/check?withMap=true', mazeFile(['S#SE']));
  assert.deepEqual([checked.valid, checked.ruleset], [false, 'maze']);
  assert.deepEqual(
    checked.problems.map(({ place }) => place),
    [{ kind: 'node', id: nodeAt(checked.board, 1, 1) }],
  );
});

test("a saved maze shows its treasure spots to its owner, and is like any other's", async () => {
  const [ann, bob] = await server.guests(2);
  const { id } = await ann.post('/maps', mazeFile(['S.$E', 'S$..']));
  const { board } = await ann.get(`/maps/${id}`);
  const { elements } = board.nodes[nodeAt(board, 3, 1)];
  assert.deepEqual(elements, [{ type: 'treasureSpawn', hidden: true }]);
  const plain = await ann.post('/maps', mazeFile(['S..E', 'S...']));
  assert.deepEqual(await bob.get(`/maps/${id}`), { ...(await bob.get(`/maps/${plain.id}`)), id });
});

test('a maze needs an end and a start for each, and a refusal shows no secret', async () => {
  const [ann, bob] = await server.guests(2);
  const { id, problems } = await ann.post('/maps', mazeFile(['SE#$']));
  assert.match(problems[0].message, /treasure spot is walled in/);
  const { text } = await assertRefused(create(bob, id), 422, 'wrongSeatCount', /starts for 1/);
  assert.doesNotMatch(text, /treasure/);
  assert.equal(await blameOf(create(bob, id)), 'wrongSeatCount options.map');
  const bare = await ann.post('/maps', mazeFile(['..']));
  await assertRefused(create(bob, bare.id), 422, 'invalidMap', /needs a start/);
  const endless = ann.send('POST', '/maps', mazeFile(['SS']));
  await assertRefused(endless, 422, 'invalidMap', /needs an end/);
});

test('a saved maze seats as many as it has starts, and other maps seat none', async () => {
  const ann = await server.guest();
  for (const [file, seatCounts] of [
    [mazeFile(['S.E']), [1]],
    [mazeFile(['SSS.E']), [1, 2, 3]],
    [provincesCsv(), []],
    [sampleBoard(['HH']), []],
  ]) {
    const { id } = await ann.post('/maps', file);
    assert.deepEqual((await ann.get(`/rulesets/maze/maps/${id}`)).seatCounts, seatCounts);
  }
});

test('the largest maze can be played: one of 2,025 cells', async () => {
  const ann = await server.guest();
  const rows = ['SSSSE'.padEnd(44, '.'), ...Array(43).fill('#'.repeat(44))];
  const { id } = await ann.post('/maps', mazeFile(rows));
  assert.equal((await create(ann, id, 4)).body.status, 'active');
});

test('a resignation ends a game of two as "abandoned"', async () => {
  const players = await server.guests(2);
  const { id } = await startGame(players, { ruleset: 'maze' });
  assert.equal((await players[0].post(`/games/${id}/resign`)).result.reason, 'abandoned');
});
