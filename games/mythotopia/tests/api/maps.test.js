import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { assertRefused, blameOf } from '../../../../tests/support/client.js';
import { play, seededRandom, startGame } from '../../../../tests/support/games.js';
import { provincesCsv, sampleBoard } from '../../../../tests/support/maps.js';
import { useServer } from '../../../../tests/support/server.js';

const server = useServer();

function create(player, seatCount, options) {
  const seats = Array(seatCount).fill({ kind: 'me' });
  return player.send('POST', '/games', { ruleset: 'mythotopia', seats, options });
}

test("a spreadsheet is for this game, as is the editor's example", async () => {
  const ann = await server.guest();
  const { id, ruleset } = await ann.post('/maps', provincesCsv());
  const { seatCounts } = await ann.get(`/rulesets/mythotopia/maps/${id}`);
  assert.deepEqual([ruleset, seatCounts], ['mythotopia', [2, 3, 4]]);
  const example = readFileSync(new URL('../../web/example.csv', import.meta.url));
  assert.deepEqual(await server.anonymous.post('/maps/check', example), {
    valid: true,
    ruleset: 'mythotopia',
    needsEncoding: false,
    problems: [],
  });
});

test("a map is refused if it is another game's, has a card's key, or is too small", async () => {
  const ann = await server.guest();
  const board = sampleBoard(['HH']);
  const forced = ann.send('POST', '/maps?ruleset=mythotopia', board);
  await assertRefused(forced, 422, 'invalidMap', /none/);
  const other = create(ann, 2, { map: (await ann.post('/maps', board)).id });
  await assertRefused(other, 422, 'wrongMap', /for Sample/);
  assert.equal(await blameOf(other), 'wrongMap options.map');

  const cardKey = provincesCsv().replaceAll('p11', 'cavalry');
  await assertRefused(ann.send('POST', '/maps', cardKey), 422, 'invalidMap', /belongs to a card/);
  const nine = await ann.post('/tilings/provinces', { tiling: 'hex', provinces: 9 });
  const { id: map } = await ann.post('/maps', nine);
  assert.equal(await blameOf(create(ann, 4, { map, setup: 'draft' })), 'invalidField options.map');
});

test("a card's key is reported with the other problems, at its row or its place", async () => {
  const check = async (file) =>
    (await server.anonymous.post('/maps/check', file)).problems.map(
      ({ row, column, place, message }) => [row, column, place.id, message]);
  const taken = 'That key belongs to a card. Choose another.';
  const sheet = provincesCsv().replaceAll('p3', 'Cavalry').replace('Esk;Food;2,0', 'Esk;Food;lots');
  assert.deepEqual(await check(sheet), [
    [6, 1, 'cavalry', taken],
    [7, 4, 'p4', 'The strength must be a whole number from 0 to 99, not "lots".'],
  ]);

  const board = await server.anonymous.post('/tilings/provinces', { tiling: 'hex', provinces: 8 });
  const paints = board.cells.flatMap(({ elements = [] }) => elements);
  const lands = paints.filter(({ type }) => type === 'province');
  const [first, second] = new Set(lands.map(({ parameters }) => parameters.key));
  for (const { parameters } of paints) {
    if (parameters.key === first) parameters.key = 'queen';
    if (parameters.key === second) parameters.strength = '100';
  }
  const [strength, ...others] = await check(board);
  assert.match(strength[3], /^The strength must be/);
  assert.deepEqual(others, [[null, null, 'queen', taken]]);
});

test('an invented map of provinces can be saved as it is', async () => {
  const ann = await server.guest();
  const board = await ann.post('/tilings/provinces', { tiling: 'cairo', provinces: 16, seed: 7 });
  const saved = await ann.post('/maps', board);
  assert.deepEqual([saved.ruleset, saved.provinceCount], ['mythotopia', 16]);
  assert.equal(saved.cellCount, board.cells.length);
});

test('it is played to its end on a saved map', async () => {
  const players = await server.guests(2);
  const { id } = await players[1].post('/maps', provincesCsv());
  const options = { map: id, maxRounds: 3 };
  const game = await startGame(players, { ruleset: 'mythotopia', options });
  assert.equal(game.options.map, id);
  const { map } = await players[0].get(`/games/${game.id}/setup`);
  assert.equal(Object.keys(map).length, 13);
  assert.equal((await play(players, game, seededRandom(1))).status, 'finished');
});

test('a sheet with rows of dashes is a sheet, whether or not its game is named', async () => {
  const ann = await server.guest();
  const dashed = `${provincesCsv()}${'-\r\n'.repeat(4)}`;
  for (const query of ['', '?ruleset=mythotopia']) {
    const { valid, ruleset, problems } = await ann.post(`/maps/check${query}`, dashed);
    assert.deepEqual([valid, ruleset], [true, 'mythotopia']);
    assert.deepEqual(problems.map(({ row }) => row), [16, 17, 18, 19]);
  }
});

test('the largest map can be played: one of 128 provinces', async () => {
  const ann = await server.guest();
  const file = await ann.post('/tilings/provinces', { tiling: 'hex', provinces: 128 });
  // Without what the cells imply, as the editor sends it.
  const painted = (places) => places?.filter(({ elements }) => elements);
  const { id: map } = await ann.post('/maps', {
    ...file,
    borders: painted(file.borders),
    nodes: painted(file.nodes),
  });
  assert.equal((await create(ann, 4, { map })).body.status, 'active');
});
