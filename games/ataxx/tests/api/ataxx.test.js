import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertRefused, blameOf } from '../../../../tests/support/client.js';
import { act, startGame } from '../../../../tests/support/games.js';
import { sampleBoard } from '../../../../tests/support/maps.js';
import { useServer } from '../../../../tests/support/server.js';

const server = useServer();
const ataxx = (players, options) => startGame(players, { ruleset: 'ataxx', options });

test('it is listed with its own board first', async () => {
  const { options, botLevels } = await server.anonymous.get('/rulesets/ataxx');
  assert.deepEqual(options.map((option) => option.default), ['ataxx', 'pass', '']);
  assert.equal(options[2].type, 'text');
  assert.deepEqual(botLevels, ['random', 'easy', 'hard', 'expert']);
});

test('a move is previewed, refused with a reason, played and taken back', async () => {
  const players = await server.guests(2);
  const fen = 'x2o3/3o3/7/7/7/7/6o x 3 9';
  const game = await ataxx(players, { fen });
  const path = `/games/${game.id}`;
  const jump = { action: 'jump', from: 'a7', to: 'c7' };
  const { preview } = await players[0].post(`${path}/actions?dryRun=true`, jump);
  assert.deepEqual(preview.scores, [3, 1]);
  const tooFar = players[0].send('POST', `${path}/actions`, { ...jump, to: 'e7' });
  await assertRefused(tooFar, 422, 'outOfReach');
  const after = await act(players[0], game, jump);
  assert.deepEqual(after.events, preview.events);
  assert.equal(after.state.fen, '2xx3/3x3/7/7/7/7/6o o 4 9');
  assert.equal((await players[0].post(`${path}/undo`)).state.fen, fen);
});

test('a pass on the hundredth move draws, and leaves the ratings level', async () => {
  const players = [await server.register(), await server.register()];
  const game = await ataxx(players, { fen: '7/7/7/7/4ooo/4ooo/4oox x 99 1' });
  const { result } = await act(players[0], game, { action: 'pass' });
  assert.deepEqual(result, { winners: [0, 1], scores: [1, 8], reason: 'moveClock' });
  const [first, second] = await Promise.all(players.map((me) => me.get(`/users/${me.id}`)));
  assert.deepEqual(first.ratings, second.ratings);
});

test('a game from a position that is over finishes at once', async () => {
  const game = await ataxx(await server.guests(2), { fen: 'x6/7/7/7/7/7/7 o 0 1' });
  assert.equal(game.status, 'finished');
  assert.deepEqual(game.result.winners, [0]);
});

test('a bad position is refused when the game is made', async () => {
  const player = await server.guest();
  const seats = [{ kind: 'me' }, { kind: 'open' }];
  const options = { fen: 'x5o/7/7 x' };
  const reply = player.send('POST', '/games', { ruleset: 'ataxx', seats, options });
  await assertRefused(reply, 400, 'invalidField', /7 ranks/);
  assert.equal(await blameOf(reply), 'invalidField options.fen');
  const forTwo = { fen: 'x5o/7/7/7/7/7/o5x x' };
  const three = { ruleset: 'ataxx', seats: [...seats, seats[1]], options: forTwo };
  assert.equal(await blameOf(player.send('POST', '/games', three)), 'wrongSeatCount options.fen');
});

test("it is played on a board that was saved as Hexxagon's", async () => {
  const players = await server.guests(2);
  const file = sampleBoard(['.....']);
  for (const seat of [0, 1])
    file.cells[4 * seat].elements = [{ type: 'piece', parameters: { seat: `${seat}` } }];
  const { id: map, ruleset } = await players[0].post('/maps', file);
  const game = await ataxx(players, { map });
  const { state } = await act(players[0], game, { action: 'jump', from: '0,0', to: '2,0' });
  assert.deepEqual([ruleset, state.pieces], ['hexxagon', [['2,0'], ['4,0']]]);
});

test('a resignation ends a game of two as "lastStanding"', async () => {
  const players = await server.guests(2);
  const { id } = await startGame(players, { ruleset: 'ataxx' });
  assert.equal((await players[0].post(`/games/${id}/resign`)).result.reason, 'lastStanding');
});
