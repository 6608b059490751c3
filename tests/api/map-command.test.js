import assert from 'node:assert/strict';
import { test } from 'node:test';
import { output, run } from '../support/commands.js';
import { sampleBoard } from '../support/maps.js';

const generated = (flags) =>
  output(`map generate --provinces 12 --seed oak --tiling cairo ${flags}`.trim());

test('generate cuts a board that check and draw take', () => {
  const text = output('map generate --tiling hex --radius 4');
  const { center, cells } = JSON.parse(text);
  assert.equal(cells.length, 61);
  assert.equal(cells.find(({ id }) => id === center).neighbors.length, 6);
  assert.equal(output('map check -', text), 'A board of 61 cells, 210 borders and 150 nodes.\n');
  assert.equal(output('map draw -', text).match(/<polygon/g).length, 61);
});

test('a chunk is cut, converted, and checked for gaps', () => {
  const chunk = (sides) => JSON.stringify(
    [['A', null, 'red', sides, 0], ['x', 'A', '', sides, 0], ['y', 'A', '', sides, 90]]);
  const board = JSON.parse(output('map generate --tiling - --across 3 --down 2', chunk(4)));
  assert.equal(board.cells.length, 6);
  const { shapes } = JSON.parse(output('map convert -', chunk(4)));
  assert.deepEqual(shapes[0].neighbors, ['E.A', 'S.A', 'W.A', 'N.A']);
  const { status, stderr } = run('map check -', chunk(8));
  assert.equal(status, 1);
  assert.match(stderr, /shape "A": There is a gap/);
});

test('a seed gives one map', () => {
  const map = generated('');
  assert.equal(Object.values(JSON.parse(map)).filter(({ sea }) => !sea).length, 12);
  assert.equal(output('map convert -', map), map);
  assert.notEqual(output('map generate --provinces 12 --seed elm --tiling cairo'), map);
});

test('check gives problems as data, and convert prints no map that has an error', () => {
  const csv = 'key,resource,strength,connection/0/to\nash,food,2,brich\nbirch,food,two\n';
  const { status, stdout } = run('map check - --json', csv);
  const { errors, problems } = JSON.parse(stdout);
  assert.deepEqual([status, errors], [1, 3]);
  assert.deepEqual(problems[1], {
    severity: 'error',
    message: 'Nothing has the key "brich". Did you mean "birch"?',
    row: 2,
    column: 4,
    place: { kind: 'province', id: 'ash' },
  });
  assert.equal(run('map convert -', csv).stdout, '');
});

test('a board that cannot be played yet is drawn, but neither passed nor converted', () => {
  const board = JSON.stringify(sampleBoard(['.$']));
  assert.match(output('map draw -', board), /<svg/);
  for (const words of ['map check -', 'map convert -']) {
    const { status, stderr } = run(words, board);
    assert.equal(status, 1);
    assert.match(stderr, /needs a home/);
  }
  assert.match(output('map check -', JSON.stringify(sampleBoard(['H.']))), /Sample can be played/);
});

test('names and colours stay text in a picture', () => {
  const map = JSON.parse(generated(''));
  Object.values(map)[0].name = '<b>&';
  assert.match(output('map draw -', JSON.stringify(map)), />&#60;b&#62;&#38;</);
  const cell = { id: '<b>', color: '"><b>', polygon: [[0, 0], [1, 0], [0, 1]] };
  assert.doesNotMatch(output('map draw -', JSON.stringify({ name: '<b>', cells: [cell] })), /<b>/);
});

test('draw cuts a long name, and keeps it whole in a tooltip', () => {
  const map = JSON.parse(generated(''));
  const [long, fitting] = Object.values(map);
  long.name = 'Côte Émeraude & the <Isles>';
  fitting.name = 'Côte d’Émeraude';
  const picture = output('map draw -', JSON.stringify(map));
  assert.match(picture, />Côte Émeraude…<title>Côte Émeraude &#38; the &#60;Isles&#62;<\/title>/);
  assert.match(picture, />Côte d’Émeraude<\/text>/);
});

for (const [words, input, status, message] of [
  ['paint', '', 2, /no command map paint/],
  ['generate --tiling hex', '', 2, /needs --radius/],
  ['generate --tiling hexx --radius 1', '', 2, /one of: square, hex/],
  ['convert - --format xml', '', 2, /Choose from: json/],
  ['generate --across 9999 --down 9999', '', 1, /more than 250000 cells/],
  ['check - --ruleset chess', '', 2, /no ruleset "chess"/],
  ['check no-such-map.csv', '', 1, /Cannot read no-such-map.csv/],
  ['check -', '', 1, /empty/],
  ['check -', 'PK\x03\x04', 1, /Save the sheet as CSV/],
  ['check -', ' '.repeat(2 ** 20 + 1), 1, /at most 1048576 bytes/],
]) {
  test(`map ${words} is refused with ${message}`, () => {
    const result = run(`map ${words}`, input);
    assert.deepEqual([result.status, result.stdout], [status, '']);
    assert.match(result.stderr, message);
  });
}
