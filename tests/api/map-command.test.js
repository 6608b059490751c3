import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';

const fromTop = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const BINARY = process.env.TEST_BINARY ?? fromTop('build/tests/turnkeep');
const STANDARD = fromTop('games/mythotopia/data/standard-map.json');

function run(words, input) {
  return spawnSync(BINARY, ['map', ...words.split(' ')], { encoding: 'utf8', input });
}

function output(words, input) {
  const { status, stdout, stderr } = run(words, input);
  assert.equal(stderr, '');
  assert.equal(status, 0);
  return stdout;
}

const generated = (flags) =>
  output(`generate --provinces 12 --seed oak --tiling cairo ${flags}`.trim());
const byKey = (a, b) => a.to.localeCompare(b.to);

test('generate cuts a board that check and draw take', () => {
  const text = output('generate --tiling hex --radius 4');
  const { center, cells } = JSON.parse(text);
  assert.equal(cells.length, 61);
  assert.equal(cells.find(({ id }) => id === center).neighbors.length, 6);
  assert.equal(output('check -', text), 'A board of 61 cells, 210 borders and 150 nodes.\n');
  assert.equal(output('draw -', text).match(/<polygon/g).length, 61);
});

test('a chunk is cut, converted, and checked for gaps', () => {
  const chunk = (sides) => JSON.stringify(
    [['A', null, 'red', sides, 0], ['x', 'A', '', sides, 0], ['y', 'A', '', sides, 90]]);
  const board = JSON.parse(output('generate --tiling - --across 3 --down 2', chunk(4)));
  assert.equal(board.cells.length, 6);
  const { shapes } = JSON.parse(output('convert -', chunk(4)));
  assert.deepEqual(shapes[0].neighbors, ['E.A', 'S.A', 'W.A', 'N.A']);
  const { status, stderr } = run('check -', chunk(8));
  assert.equal(status, 1);
  assert.match(stderr, /shape "A": There is a gap/);
});

test('the standard map survives CSV, and every border is then drawn', () => {
  const text = readFileSync(STANDARD, 'utf8');
  const csv = output('convert - --format csv', text);
  const wide = Buffer.from(csv.replaceAll(',', ';'), 'utf16le');
  const map = JSON.parse(output('convert -', wide));
  const corners = ({ geometry }) =>
    [geometry.polygon, ...(geometry.holes ?? [])].flat().map(String);
  let apart = 0;
  for (const [key, place] of Object.entries(JSON.parse(text))) {
    const { geometry, connection, ...facts } = map[key];
    assert.deepEqual(
      { ...facts, connection: connection.sort(byKey) },
      { ...place, connection: place.connection.sort(byKey) });
    assert.equal(geometry.center.length, 2);
    const own = new Set(corners(map[key]));
    apart += connection.filter(({ to }) => !corners(map[to]).some((it) => own.has(it))).length;
  }
  assert.equal(apart, 0);
});

test('a seed gives one map, painted or not', () => {
  const map = generated('');
  assert.equal(Object.values(JSON.parse(map)).filter(({ sea }) => !sea).length, 12);
  assert.equal(output('convert -', map), map);
  assert.equal(output('convert -', generated('--format board')), map);
  assert.notEqual(output('generate --provinces 12 --seed elm --tiling cairo'), map);
});

test('check gives problems as data, and convert prints no map that has an error', () => {
  const csv = 'key,resource,strength,connection/0/to\nash,food,2,brich\nbirch,food,two\n';
  const { status, stdout } = run('check - --json', csv);
  const { errors, problems } = JSON.parse(stdout);
  assert.deepEqual([status, errors], [1, 3]);
  assert.deepEqual(problems[1], {
    severity: 'error',
    message: 'Nothing has the key "brich". Did you mean "birch"?',
    row: 2,
    column: 4,
    place: { kind: 'province', id: 'ash' },
  });
  assert.equal(run('convert -', csv).stdout, '');
});

test('check asks the ruleset too', () => {
  assert.match(output('check -', generated('--format csv')), /Mythotopia can be played on it/);
  const board = JSON.parse(output('generate --tiling square --across 3 --down 3'));
  board.nodes = [{ at: [0.5, 0.5], elements: [{ type: 'start' }] }];
  const { status, stderr } = run('check -', JSON.stringify(board));
  assert.equal(status, 1);
  assert.match(stderr, /\bend\b/);
});

test('a misspelt element is refused, and never left out of a conversion or a picture', () => {
  const painted = generated('--format board');
  for (const [right, wrong] of [['mountains', 'mountain'], ['sea', 'SEA']]) {
    const misspelt = painted.replace(`"type":"${right}"`, `"type":"${wrong}"`);
    for (const words of ['check -', 'convert -', 'convert - --format csv', 'draw -']) {
      const { status, stdout, stderr } = run(words, misspelt);
      assert.deepEqual([status, stdout], [1, ''], words);
      assert.ok(stderr.includes(`Mythotopia has no element "${wrong}".`), stderr);
    }
  }
});

test('a board that cannot be played yet is drawn, but not converted', () => {
  const board = JSON.parse(output('generate --tiling square --across 3 --down 3'));
  board.nodes = [{ at: [0.5, 0.5], elements: [{ type: 'start' }] }];
  assert.match(output('draw -', JSON.stringify(board)), /<svg/);
  assert.match(run('convert -', JSON.stringify(board)).stderr, /\bend\b/);
});

test('names and colours stay text in a picture', () => {
  const map = JSON.parse(generated(''));
  Object.values(map)[0].name = '<b>&';
  assert.match(output('draw -', JSON.stringify(map)), />&#60;b&#62;&#38;</);
  const cell = { id: '<b>', color: '"><b>', polygon: [[0, 0], [1, 0], [0, 1]] };
  assert.doesNotMatch(output('draw -', JSON.stringify({ name: '<b>', cells: [cell] })), /<b>/);
});

test('draw cuts a long name, and keeps it whole in a tooltip', () => {
  const map = JSON.parse(generated(''));
  const [long, fitting] = Object.values(map);
  long.name = 'Côte Émeraude & the <Isles>';
  fitting.name = 'Côte d’Émeraude';
  const picture = output('draw -', JSON.stringify(map));
  assert.match(picture, />Côte Émeraude…<title>Côte Émeraude &#38; the &#60;Isles&#62;<\/title>/);
  assert.match(picture, />Côte d’Émeraude<\/text>/);
});

for (const [words, input, status, message] of [
  ['paint', '', 2, /no command map paint/],
  ['generate --tiling hex', '', 2, /needs --radius/],
  ['generate --tiling hexx --radius 1', '', 2, /one of: square, hex/],
  ['convert - --format xml', '', 2, /Choose from: json/],
  ['generate --across 9999 --down 9999', '', 1, /more than 250000 cells/],
  ['check no-such-map.csv', '', 1, /Cannot read no-such-map.csv/],
  ['check -', '', 1, /empty/],
  ['check -', 'PK\x03\x04', 1, /Save the sheet as CSV/],
  ['check -', ' '.repeat(2 ** 20 + 1), 1, /at most 1048576 bytes/],
]) {
  test(`map ${words} is refused with ${message}`, () => {
    const result = run(words, input);
    assert.deepEqual([result.status, result.stdout], [status, '']);
    assert.match(result.stderr, message);
  });
}
