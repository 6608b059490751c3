// The ground and the buildings, drawn.

import { svg } from 'turnkeep/ui/dom.js';
import { disc } from './art.js';
import { centerOf, includes, inward, middleOf, outline, viewBoxOf } from './hexes.js';
import { portrait } from './portraits.js';
/** @import { Child } from 'turnkeep/ui/dom.js' */
/** @import { Blueprint, Building, Cell as Hex, Gain, Ground } from './types.js' */

const FENCE_INSET = 3.5;

/** @type {(point: number[], scale: number, ...content: Child[]) => SVGElement} */
const put = (point, scale, ...content) =>
  svg('g', { transform: `translate(${point}) scale(${scale})` }, content);
/** @type {(name: string, d: string) => SVGElement} */
const part = (name, d) => svg('path', { class: `zoo-${name}`, d });

const crag = () => [
  part('crag', 'M-19 13-8-15 1-3 7-10 19 13Z'),
  part('crag-shade', 'M-8-15-5 13H8L1-3ZM7-10l5 23h7Z'),
];
const ripples = () => part('ripple', 'M-15-7q4-4 8 0t8 0M-3 3q4-4 8 0t8 0M-12 12q4-4 8 0');
const tuft = () => part('tuft', 'M-9 5l-2-6M-6 5v-8M-3 5l2-6M7 11 6 7M10 11l1-5');
const tree = () => [
  part('trunk', 'M0 12V0'),
  part('crown', 'M-7 4c-9-2-6-11-1-11 1-10 15-10 16 0 5 0 8 9-1 11Z'),
];

/** @type {Record<string, () => Child>} */
const STALLS = {
  kiosk: () => [
    part('wall', 'M-11-3h22v16h-22Z'),
    part('window', 'M-7 0H7v6H-7Z'),
    part('awning', 'M-15-2l4-11h22l4 11Z'),
    part('awning-stripe', 'M-9-2l2.5-11h4.5L-3-2ZM3-2 2-13h4.5L9-2Z'),
  ],
  pavilion: () => [
    part('wall', 'M-13 10h26v4h-26ZM-11-2h3v12h-3ZM-1.5-2h3v12h-3ZM8-2h3v12H8Z'),
    part('roof', 'M-16-1Q-4-6 0-17 4-6 16-1Z'),
  ],
};

/** @type {Record<string, string>} What stands on each free space of a special enclosure. */
const EMPTY_SPACES = {
  pettingZoo: 'M-10 9V-2L0-10 10-2V9ZM-4 9V1h8v8M-4 1l8 8M4 1l-8 8',
  reptileHouse: 'M-11 7c6 6 10-2 6-6S2-10 9-5M9-5l3 2',
  aviary: 'M-12-2q7-6 12 4 5-10 12-4',
};

/**
 * All that never changes, but the bonuses.
 * @param {Ground} map
 */
export function drawGround({ cells, rock, water, needsBuild2 }) {
  return svg('g', null,
    part('verge', outline(cells, -3)),
    part('land', cells.map((hex) => outline([hex])).join('')),
    part('rock', outline(rock, 1)),
    part('water', outline(water, 1)),
    needsBuild2.map((hex) => [
      part('locked', outline([hex], 2)),
      put(centerOf(hex), 1, svg('text', { class: 'zoo-locked-mark', y: 7 }, 'II')),
    ]),
    rock.map((hex) => put(centerOf(hex), 1, crag())),
    water.map((hex) => put(centerOf(hex), 1, ripples())));
}

/** @param {Gain & {cell: Hex}} bonus */
export function drawBonus({ cell, gain, amount }) {
  return put(centerOf(cell), 1.25,
    svg('circle', { class: 'zoo-bonus-rim', r: 13.5 }),
    disc(gain, gain === 'money' ? amount : undefined),
    gain !== 'money' && amount > 1 && put([10, 9], 0.6, disc('xTokens', amount)));
}

/** @param {Building} building */
function enclosureContent({ cells, animals }) {
  const isRound = cells.length !== 2;
  const middle = isRound ? middleOf(cells) : centerOf(cells[1]);
  if (animals.length === 0) {
    return put(middle, 1, svg('text', { class: 'zoo-size-mark', y: 8 }, cells.length));
  }
  const outer = inward(cells).slice(cells.length > 3 ? -2 : cells.length);
  return [
    (isRound ? outer : [cells[0]])
      .map((hex, index) => put(centerOf(hex), 1, index ? tuft() : tree())),
    put(middle, [1, 1.1, 1.55, 1.65, 1.8][cells.length - 1], portrait(animals[0])),
  ];
}

/**
 * A cell is a space: an animal stands on the first of its own, and grass grows on the rest.
 * @param {Building} building
 * @param {(key: string) => number} spacesOf
 */
function houseContent({ building, cells, animals }, spacesOf) {
  const taken = animals.flatMap((key) =>
    Array.from({ length: spacesOf(key) }, (_, index) => (index === 0 ? portrait(key) : tuft())));
  return cells.map((hex, index) =>
    put(centerOf(hex), 1, taken[index] ?? part('space', EMPTY_SPACES[building])));
}

/**
 * @param {Building} building
 * @param {(key: string) => number} [spacesOf]
 */
export function drawBuilding(building, spacesOf = () => 1) {
  const { building: key, cells, animals } = building;
  const isEnclosure = key.startsWith('size');
  const kind = isEnclosure ? (animals.length > 0 ? 'occupied' : 'empty') : key;
  return svg('g', { class: ['zoo-building', kind] },
    part('plot', outline(cells, FENCE_INSET)),
    isEnclosure && enclosureContent(building),
    key in STALLS && put(centerOf(cells[0]), 1.1, STALLS[key]()),
    key in EMPTY_SPACES && houseContent(building, spacesOf));
}

/**
 * A building by itself, for a button or the reference.
 * @param {Blueprint} blueprint
 */
export function drawBlueprint({ key, shape }) {
  return svg('svg', { class: 'zoo-blueprint', viewBox: viewBoxOf(shape, 0), 'aria-hidden': true },
    drawBuilding({ building: key, cells: shape, animals: [] }));
}

/** @param {Building[]} buildings @param {Hex} hex */
export function buildingOn(buildings, hex) {
  return buildings.find(({ cells }) => includes(cells, hex));
}
