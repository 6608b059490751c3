import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertRefused, blameOf } from '../../../../tests/support/client.js';
import { output } from '../../../../tests/support/commands.js';
import { act, seededRandom, startGame } from '../../../../tests/support/games.js';
import { useServer } from '../../../../tests/support/server.js';

const server = useServer();

test('it is listed with its own board first', async () => {
  const { options, botLevels } = await server.anonymous.get('/rulesets/hexxagon');
  assert.deepEqual(options.map((option) => option.default), ['classic', 'pass', '']);
  assert.equal(options[2].type, 'text');
  assert.deepEqual(botLevels, ['random', 'easy', 'hard', 'expert']);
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

test('the largest uploaded board is played by the seats it has', async () => {
  const players = await server.guests(3);
  const map = await players[0].post('/maps', squares(32));
  assert.deepEqual([map.ruleset, map.problems], ['hexxagon', []]);
  const fields = { ruleset: 'hexxagon', options: { map: map.id } };
  const game = await startGame(players.slice(0, 2), fields);
  await act(players[0], game, { action: 'jump', from: '0/0', to: '2/0' });
  const { state } = await act(players[1], game, { action: 'clone', to: '30/31' });
  assert.deepEqual(state.pieces, [['2/0'], ['30/31', '31/31']]);

  const seats = Array(3).fill({ kind: 'me' });
  const three = { ...fields, seats };
  await assertRefused(players[0].send('POST', '/games', three), 422, 'wrongSeatCount', /player 3/);
  await assertRefused(players[0].send('POST', '/maps', squares(33)), 422, 'invalidMap', /1,?024/);
});

test('a position is refused for a board that has no notation', async () => {
  const seats = Array(2).fill({ kind: 'me' });
  const table = { ruleset: 'hexxagon', seats, options: { fen: 'x5o/7/7/7/7/7/o5x x' } };
  const reply = (await server.guest()).send('POST', '/games', table);
  assert.equal(await blameOf(reply), 'invalidField options.fen');
});

test('perft counts the classic board', () => {
  assert.equal(output('perft hexxagon --depth 4'), '476406\n');
});

test('a resignation ends a game of two as "lastStanding"', async () => {
  const players = await server.guests(2);
  const { id } = await startGame(players, { ruleset: 'hexxagon' });
  assert.equal((await players[0].post(`/games/${id}/resign`)).result.reason, 'lastStanding');
});
