// A picture on which an author has placed piles and counters, as a backgammon board is.

import { svg } from '../ui/dom.js';
import { capitalised } from '../ui/words.js';
import { itemKey } from './holders.js';
import { drawItem, drawOwner, isCard } from './items.js';
import { fitText } from './lettering.js';
import { listOf } from './look.js';
import { holderName, itemLabel } from './names.js';
import { classesFor, targetProps } from './scene.js';
/** @import { Look } from './look.js' */
/** @import { Scene } from './scene.js' */
/** @import { Area, Mat, Pile, Spot } from './shapes.js' */

/** @typedef {{x: number, y: number, width: number, height: number}} Box */

const WIDTH = 600;
const STRETCH_MAX = 1.45;
const LABEL_SIZE = 18;
/** @type {Record<string, [x: number, y: number]>} */
const WAYS = { up: [0, -1], down: [0, 1], left: [-1, 0], right: [1, 0] };

/**
 * @param {Spot} spot
 * @param {'pile' | 'counter'} kind
 * @param {{name: string, seat: number | null}} thing
 */
function isFor(spot, kind, { name, seat }) {
  return spot[kind] === name && (spot.seat ?? 0) - 1 === (seat ?? -1);
}

/**
 * @param {Look} look
 * @param {'pile' | 'counter'} kind
 * @param {{name: string, seat: number | null}} thing
 */
export function isOnMat(look, kind, thing) {
  return listOf(look.layout.mat?.spots).some((spot) =>
    isFor(spot, kind, thing) || (kind === 'counter' && thing.seat === null && spot.held_by === thing.name));
}

/**
 * Where each item lies. They close up when there are more than fit.
 * @param {Box & {way: number[] | null}} box
 * @param {Pile} pile
 */
function layOut({ x, y, width, height, way }, { items }) {
  const tallness = items.some(isCard) ? 1.4 : 1;
  // A die that lay under another could not be read.
  const dice = items.filter(({ kind }) => kind === 'die').length;
  const size = Math.min(width, height / tallness, Math.max(width, height) / Math.max(1, dice));
  const [dx, dy] = way ?? (width * tallness >= height ? [1, 0] : [0, 1]);
  const [length, each] = dx ? [width, size] : [height, size * tallness];
  const step = Math.min(each, (length - each) / Math.max(1, items.length - 1));
  const first = way ? (each - length) / 2 : (-step * (items.length - 1)) / 2;
  const points = items.map((_, index) =>
    [x + width / 2 + dx * (first + index * step), y + height / 2 + dy * (first + index * step)]);
  return { size, tallness, points, isCrowded: step < each * 0.95 && items.length > 1 };
}

/**
 * @param {Scene} scene
 * @param {Pile} pile
 * @param {Box & {way: number[] | null}} box
 * @param {string | number | boolean | undefined} label
 */
function drawSpot(scene, pile, box, label) {
  const { look, context } = scene;
  const { id, items } = pile;
  const { x, y, width, height, way } = box;
  const { size, tallness, points, isCrowded } = layOut(box, pile);
  const name = capitalised(holderName(id, look, context));
  const kinds = Map.groupBy(items, (item) => itemLabel(item, look, context));
  const contents = [...kinds].map(([kind, { length }]) => (length > 1 ? `${length} × ${kind}` : kind));
  const called = label === undefined ? name : `${name.replace(/ \d+$/, '')} ${label}`;
  const about = `${called}: ${contents.join('; ') || 'empty'}`;
  const [dx, dy] = way ?? [0, -1];
  const top = points.at(-1) ?? [];
  const area = { x: x + 1, y: y + 1, width: width - 2, height: height - 2, rx: 7 };
  return svg('g', { key: id },
    label !== undefined && fitText(label, {
      x: x + width / 2 - dx * (width / 2 + LABEL_SIZE),
      y: y + height / 2 - dy * (height / 2 + LABEL_SIZE * 0.7),
      width: Math.max(width, 2 * LABEL_SIZE), height: LABEL_SIZE * 1.2, most: LABEL_SIZE,
    }, { class: 'kit-mat-label', 'aria-hidden': true }),
    svg('rect', {
      class: ['kit-spot', ...classesFor(scene, id)], ...area, 'data-at': id,
      ...(targetProps(scene, id, about) ?? { role: 'img', 'aria-label': about }),
    }),
    items.map((item, index) => {
      const key = itemKey(id, index);
      const target = targetProps(scene, key, `${itemLabel(item, look, context)}, in ${called}`);
      const status = index === items.length - 1 && scene.targets.get(id)?.status;
      const [across, down] = [100, 100 * tallness];
      return svg('g', { transform: `translate(${points[index]}) scale(${size / 100})` },
        svg('g', {
          class: ['kit-piece', ...classesFor(scene, key), status === 'chosen' && status],
          'data-at': key,
          ...(target ?? { 'aria-hidden': true }),
        },
        drawItem(item, look),
        svg('rect', {
          class: 'kit-halo', x: -across / 2, y: -down / 2, width: across, height: down,
          rx: item.kind === 'piece' ? 50 : 14,
        })));
    }),
    isCrowded && svg('g', { class: 'kit-badge', transform: `translate(${top}) scale(${size / 100})`, 'aria-hidden': true },
      svg('circle', { r: 32 }), fitText(items.length, { width: 54, height: 56, most: 48 })));
}

/**
 * @param {Scene} scene
 * @param {Spot} spot
 * @param {(area: Area) => Box} place
 */
function drawCounter({ state, look, context }, spot, place) {
  const counter = state.counters.find((each) => isFor(spot, 'counter', each));
  const held = state.counters.find(({ name, seat }) => name === spot.held_by && seat === null)?.value;
  const holder = typeof held === 'object' ? held?.seat : undefined;
  if (!counter || counter.value === null) return null;
  const { name, value } = counter;
  const text = typeof value === 'object' ? context.seatName(value.seat) : value;
  const { x, y, width, height } = place(listOf(spot.held_in)[holder ?? -1] ?? spot.area);
  const side = Math.min(height, width);
  const about = `${look.counterTitle(name) || name}: ${text}`;
  return svg('g', {
    class: 'kit-marker', key: name, role: 'img',
    'aria-label': holder === undefined ? about : `${about}, held by ${context.seatName(holder)}`,
    style: { translate: `${x + width / 2}px ${y + height / 2}px` },
  },
  svg('rect', { class: 'kit-die', x: -width / 2, y: -side / 2, width, height: side, rx: side / 6 }),
  fitText(text, { width: width * 0.85, height: side, most: side * 0.7 }, { class: 'kit-ink kit-bold' }),
  holder !== undefined && drawOwner(holder, width / 2 - 3, 3 - side / 2, side / 60, 'kit-owner'));
}

/**
 * @param {Scene} scene
 * @param {Mat} mat
 * @param {number} tallness Of the room that it has: its height by its width.
 */
export function drawMat(scene, mat, tallness) {
  const { look, state, side, game } = scene;
  const natural = mat.height / mat.width;
  const height = WIDTH * (mat.stretch ? Math.max(natural, Math.min(natural * STRETCH_MAX, tallness)) : natural);
  const [across, down] = [WIDTH / mat.width, height / mat.height];
  const isTurned = mat.turn !== undefined && side % 2 === 1;
  const [sx, sy] = [isTurned && mat.turn === 'half' ? -1 : 1, isTurned ? -1 : 1];
  /** @param {Area} area */
  const place = ([left, top, width, tall]) => ({
    x: across * (sx > 0 ? left : mat.width - left - width),
    y: down * (sy > 0 ? top : mat.height - top - tall),
    width: across * width,
    height: down * tall,
  });
  const spots = listOf(mat.spots).map((spot) => {
    if (spot.counter) return drawCounter(scene, spot, place);
    const pile = state.piles.find((each) => isFor(spot, 'pile', each));
    const way = WAYS[spot.grow ?? ''];
    const label = Array.isArray(spot.label) ? spot.label[game.you ?? 0] : spot.label;
    const box = { ...place(spot.area), way: way ? [way[0] * sx, way[1] * sy] : null };
    return pile && drawSpot(scene, pile, box, label);
  });
  const transform = `translate(${sx > 0 ? 0 : WIDTH} ${sy > 0 ? 0 : height}) scale(${sx} ${sy})`;
  return svg('svg',
    { class: ['kit-mat', !mat.art && 'bare'], viewBox: `0 0 ${WIDTH} ${height}`, role: 'group', 'aria-label': 'The board' },
    mat.art && svg('image', {
      href: look.file(mat.art), width: WIDTH, height, preserveAspectRatio: 'none', transform, 'aria-hidden': true,
    }),
    spots);
}
