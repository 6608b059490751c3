// Times the rules on the costliest maps within the limits: node tests/bench/largest-maps.js [WORD]
// It needs `ninja -C build tests/bench/{rules-limits,mythotopia}`. WORD picks maps by name.

import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { seededRandom } from '../support/games.js';
import { mazeFile } from '../../games/maze/tests/maps.js';

const PROGRAMS = fileURLToPath(new URL('../../build/tests/bench/', import.meta.url));
const RESOURCES = ['army', 'food', 'gold', 'stone'];
const range = (count) => Array.from({ length: count }, (_, index) => index);

/** A chain of provinces, with coasts and more borders at random, up to `span` along it. */
function provinces({ count = 128, borders = 0, seas = 0, coasts = 0, span = count }) {
  const random = seededRandom(count + borders + coasts);
  const below = (bound) => Math.floor(random() * bound);
  const links = range(count).map((index) => new Set(index > 0 ? [`p${index - 1}`] : []));
  for (let added = 0; added < borders; added++) {
    const from = 1 + below(count - 1);
    links[from].add(`p${from - 1 - below(Math.min(from, span))}`);
  }
  for (let added = 0; added < coasts; added++) links[below(count)].add(`s${added % seas}`);
  return Object.fromEntries([
    ...links.map((keys, index) => [`p${index}`, {
      resource: RESOURCES[index % 4], strength: 2, connection: [...keys].map((to) => ({ to })),
    }]),
    ...range(seas).map((index) => [`s${index}`, { sea: true }]),
  ]);
}

/** Cells of 64 sides that share no corner, each the neighbour of `reach` cells on either side. */
function roundCells(count, reach, elementsOf) {
  const cells = range(count).map((index) => ({
    id: String(index),
    polygon: range(64).map((corner) => [Math.cos, Math.sin].map((wave, axis) =>
      Math.round(50 + 49 * wave((corner * Math.PI) / 32))
      + 100 * (axis ? Math.floor(index / 32) : index % 32))),
    neighbors: range(reach).map((step) => String((index + step + 1) % count)),
    elements: elementsOf(index),
  }));
  return { name: 'Rounds', cells };
}

const piece = (index) =>
  (index % 4 === 0 ? [{ type: 'piece', parameters: { seat: String((index / 4) % 2) } }] : []);
const openMaze = (side) => mazeFile(range(side).map((row) =>
  (row === 0 ? 'SSSS' : row === side - 1 ? 'E' : '$').padEnd(side, '.')));

const HEADERS = 'key,resource,strength';
const longKey = (index) => `${'k'.repeat(59)}${String(index).padStart(4, '0')}`;
const links = (count) => range(count).map((index) => `connection/${index}/to`).join();
const sheet = (header, count, rowOf) => [header, ...range(count).map(rowOf)].join('\n');

/** Eight provinces with as many corners as fit in a file. */
function longOutlines() {
  const polygon = [...range(13000).map((corner) => [corner, corner % 2]), [0, 9]];
  return Object.fromEntries(Object.entries(provinces({ count: 8 }))
    .map(([key, province]) => [key, { ...province, geometry: { polygon } }]));
}

/** Squares that are painted with 128 provinces. */
const painted = () => ({
  name: 'Painted',
  cells: range(4096).map((index) => {
    const [x, y] = [index % 64, Math.floor(index / 64)];
    const province = Math.floor(index / 32);
    const parameters = { key: `p${province}`, resource: RESOURCES[province % 4], strength: 2 };
    return {
      id: index,
      polygon: [[x, y], [x + 1, y], [x + 1, y + 1], [x, y + 1]],
      elements: [{ type: 'province', parameters }],
    };
  }),
});

const MAPS = [
  ['sheet: 200 slips in long keys', 'mythotopia', () => sheet(`${HEADERS},${links(2)}`, 128,
    (row) => `${longKey(row)},food,2,${longKey(1000 + row)},${longKey(2000 + row)}`)],
  ['sheet: 500 borders a row', 'mythotopia', () => sheet(`${HEADERS},${links(500)}`, 128,
    (row) => `p${row},food,2,${range(500).map((index) => `p${(row + 1 + index % 127) % 128}`)}`)],
  ['sheet: 500,000 cells', 'mythotopia',
    () => sheet(HEADERS, 510, () => 'a,b;c\td|'.repeat(255))],
  ['sheet: 10,000 rows', 'mythotopia',
    () => sheet(HEADERS, 9999, (row) => `${longKey(row)},fod,x,${'e\u0301'.repeat(9)}`)],
  ['sheet: accents out of order', 'mythotopia', () => sheet(`${HEADERS},;\t|`, 1000,
    (row) => `p${row},e${'\u0301'.repeat(250)}${'\u0323'.repeat(250)},2`)],
  ['sheet: ligatures of 18 letters', 'mythotopia',
    () => sheet(`${HEADERS},;\t|`, 9990, (row) => `p${row},${'\uFDFA'.repeat(30)},2`)],
  ['provinces: 104,000 corners', 'mythotopia', longOutlines],
  ['provinces: 4,096 painted cells', 'mythotopia', painted],
  ['layout: a chain', 'mythotopia', () => provinces({})],
  ['layout: a thick chain', 'mythotopia', () => provinces({ borders: 200, span: 5 })],
  ['layout: a chain with seas', 'mythotopia', () => provinces({ seas: 32, coasts: 128 })],
  ...[20, 60, 250, 1000, 30000].flatMap((borders) => [
    [`layout: ${borders} borders`, 'mythotopia', () => provinces({ borders })],
    [`layout: ${borders} borders and seas`, 'mythotopia',
      () => provinces({ borders, seas: 32, coasts: Math.min(4 * borders, 8000) })],
  ]),
  ['layout: 43 provinces', 'mythotopia', () => provinces({ count: 43, borders: 85 })],
  ['layout: 12 provinces in 32 seas', 'mythotopia',
    () => provinces({ count: 12, borders: 20, seas: 32, coasts: 1000 })],
  ['board: 1,024 cells of 64 sides', 'hexxagon', () => roundCells(1024, 32, piece)],
  ['board: a maze of 2,025 cells', 'maze', () => openMaze(44)],
];

for (const [name, ruleset, make] of MAPS.filter(([each]) => each.includes(process.argv[2] ?? ''))) {
  const map = make();
  const input = typeof map === 'string' ? map : JSON.stringify(map);
  console.log(`${name} (${Math.round(input.length / 1024)} KB)`);
  const timer = PROGRAMS + (ruleset === 'mythotopia' ? ruleset : 'rules-limits');
  console.log(execFileSync(timer, [ruleset], { input, encoding: 'utf8' }).trimEnd());
}
