import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertRefused } from '../../../../tests/support/client.js';
import { act, seededRandom, startGame } from '../../../../tests/support/games.js';
import { useServer } from '../../../../tests/support/server.js';

const server = useServer();
const ataxx = (players, options) => startGame(players, { ruleset: 'ataxx', options });

test('both rulesets are listed, each with its own board first', async () => {
  for (const [id, map] of [['hexxagon', 'classic'], ['ataxx', 'ataxx']]) {
    const { options, botLevels } = await server.anonymous.get(`/rulesets/${id}`);
    assert.deepEqual(options.map((option) => option.default), [map, 'pass', '']);
    assert.equal(options[2].type, 'text');
    assert.deepEqual(botLevels, ['random', 'easy', 'hard', 'expert']);
  }
});

test('a classic game starts in the corners, with 24 moves', async () => {
  const players = await server.guests(2);
  const { id, state } = await startGame(players, { ruleset: 'hexxagon' });
  assert.deepEqual(state.pieces, [['-4,4', '0,-4', '4,0'], ['-4,0', '0,4', '4,-4']]);
  assert.equal((await players[0].get(`/games/${id}/legal`)).items.length, 24);
  const { board } = await players[0].get(`/games/${id}/setup`);
  const holes = board.cells.filter(({ elements }) => elements?.[0]?.type === 'hole');
  assert.equal(board.cells.length, 61);
  assert.deepEqual(holes.map((cell) => cell.id), ['-1,0', '0,1', '1,-1']);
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
});

test('a person plays a whole three-seat game against two bots', async () => {
  const player = await server.guest();
  const random = seededRandom(2);
  let game = await player.post('/games', {
    ruleset: 'hexxagon',
    seats: [{ kind: 'me' }, { kind: 'bot', level: 'easy' }, { kind: 'bot', level: 'hard' }],
    options: { map: 'cairo' },
  });
  const path = `/games/${game.id}`;
  while (game.status === 'active') {
    if (game.toMove[0] === 0) {
      const { items } = await player.get(`${path}/legal`);
      game = await act(player, game, items[Math.floor(random() * items.length)]);
    } else game = await player.get(`${path}?after=${game.version}&wait=30`);
  }
  const history = await player.all(`${path}/history`);
  assert.deepEqual(history.at(-1).events.at(-1), { type: 'scored', scores: game.result.scores });
  assert.deepEqual(game.state.pieces.map((cells) => cells.length), game.result.scores);
});

/** Squares, with no diagonals, and a seat's piece at each of the two far corners. */
function squares(side) {
  const cells = Array.from({ length: side * side }, (_, index) => {
    const [x, y] = [index % side, Math.floor(index / side)];
    return { id: `${x}/${y}`, polygon: [[x, y], [x + 1, y], [x + 1, y + 1], [x, y + 1]] };
  });
  cells[0].elements = [{ type: 'piece', parameters: { seat: '0' } }];
  cells[1].elements = [{ type: 'hole' }];
  cells.at(-1).elements = [{ type: 'piece', parameters: { seat: '1' } }];
  return { name: 'Squares', cells };
}

test('the largest uploaded board is played under either name, by the seats it has', async () => {
  const players = await server.guests(3);
  const map = await players[0].post('/maps', squares(32));
  assert.deepEqual([map.ruleset, map.problems], ['hexxagon', []]);
  const game = await ataxx(players.slice(0, 2), { map: map.id });
  await act(players[0], game, { action: 'jump', from: '0/0', to: '2/0' });
  const { state } = await act(players[1], game, { action: 'clone', to: '30/31' });
  assert.deepEqual(state.pieces, [['2/0'], ['30/31', '31/31']]);

  const seats = Array(3).fill({ kind: 'me' });
  const three = { ruleset: 'hexxagon', seats, options: game.options };
  await assertRefused(players[0].send('POST', '/games', three), 422, 'wrongSeatCount', /player 3/);
  await assertRefused(players[0].send('POST', '/maps', squares(33)), 422, 'invalidMap', /1,?024/);
});
