import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { test } from 'node:test';
import { output, run } from '../../../../tests/support/commands.js';
import { scratchFolder } from '../../../../tests/support/installed.js';
import { provincesCsv } from '../../../../tests/support/maps.js';

const dataFile = (name) => readFileSync(new URL(`../../data/${name}`, import.meta.url), 'utf8');
const generated = (flags) =>
  output(`map generate --provinces 12 --seed oak --tiling cairo ${flags}`.trim());
const selfplay = (...words) =>
  JSON.parse(output(['selfplay', 'mythotopia', '--bots', 'random,random', '--json', ...words]));
const sum = (counts) => Object.values(counts).reduce((total, count) => total + count, 0);
const byKey = (a, b) => a.to.localeCompare(b.to);

test('a generated map can be played, and is the same whether it is painted or not', () => {
  assert.match(output('map check -', generated('--format csv')), /Mythotopia can be played on it/);
  assert.equal(output('map convert -', generated('--format board')), generated(''));
});

test('the standard map survives CSV, and every border is then drawn', () => {
  const text = dataFile('standard-map.json');
  const csv = output('map convert - --format csv', text);
  const wide = Buffer.from(csv.replaceAll(',', ';'), 'utf16le');
  const map = JSON.parse(output('map convert -', wide));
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

test('a misspelt element is refused, and never left out of a conversion or a picture', () => {
  const painted = generated('--format board');
  for (const [right, wrong] of [['mountains', 'mountain'], ['sea', 'SEA']]) {
    const misspelt = painted.replace(`"type":"${right}"`, `"type":"${wrong}"`);
    for (const words of ['check -', 'convert -', 'convert - --format csv', 'draw -']) {
      const { status, stdout, stderr } = run(`map ${words}`, misspelt);
      assert.deepEqual([status, stdout], [1, ''], words);
      assert.ok(stderr.includes(`Mythotopia has no element "${wrong}".`), stderr);
    }
  }
});

test('random play uses every action and every card', () => {
  const options = ['--options', '{"setup": "draft"}'];
  const { usage, actions, games } = selfplay('--games=60', '--usage', ...options);
  assert.equal(sum(usage.actions), actions);
  assert.equal(sum(usage.endings), games);
  assert.deepEqual(Object.keys(usage.actions).filter((kind) => usage.actions[kind] === 0), []);
  assert.equal(usage.events.invaded, usage.actions.invade);

  const cards = JSON.parse(dataFile('cards.json'));
  const uses = ['paid.card', 'playCard.card', 'reserve.cards'];
  const isUsed = (card) => uses.some((use) => usage.keys[card]?.[use] > 0);
  assert.deepEqual(Object.keys(cards).filter((card) => !isUsed(card)), []);
});

test('selfplay takes the path of a spreadsheet', (t) => {
  const map = `${scratchFolder(t)}/map`;
  writeFileSync(map, provincesCsv());
  assert.equal(selfplay('--games=2', '--options', JSON.stringify({ map })).games, 2);
});

test('it is not played alone', () => {
  const { status, stderr } = run('selfplay mythotopia --bots random --games 1');
  assert.equal(status, 2);
  assert.match(stderr, /needs 2 to 4 seats, not 1/);
});
