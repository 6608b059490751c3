// A picture on which an author has placed piles and counters, as a backgammon board is.

import { svg } from '../ui/dom.js';
import { capitalised } from '../ui/words.js';
import { itemKey } from './holders.js';
import { drawItem, drawOwner, isCard } from './items.js';
import { fitText } from './lettering.js';
import { listOf } from './look.js';
import { holderName, itemLabel } from './names.js';
import { classesFor, targetProps } from './scene.js';
/** @import { Child } from '../ui/dom.js' */
/** @import { Look } from './look.js' */
/** @import { Scene } from './scene.js' */
/** @import { Area, Mat, Spot } from './layout.js' */
/** @import { Pile } from './types.js' */

/**
 * @typedef {{x: number, y: number, width: number, height: number}} Box
 * @typedef {Box & {way: number[] | null}} Bay Where a pile lies, and which way it grows.
 */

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
    isFor(spot, kind, thing) ||
    (kind === 'counter' && thing.seat === null && spot.held_by === thing.name));
}

/**
 * Where each item lies. They close up when there are more than fit.
 * @param {Bay} bay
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
 * @param {Bay} bay
 * @param {string | undefined} topStatus How the top item is lit, on its pile's behalf.
 */
function drawItems(scene, pile, bay, topStatus) {
  const { look, context } = scene;
  const { id, items } = pile;
  const { size, tallness, points, isCrowded } = layOut(bay, pile);
  /** @type {(index: number, content: Child) => Child} */
  const at = (index, content) =>
    svg('g', { transform: `translate(${points[index]}) scale(${size / 100})` }, content);
  const drawn = items.map((item, index) => {
    const key = itemKey(id, index);
    const isTop = index === items.length - 1;
    const classes = ['kit-piece', ...classesFor(scene, key), isTop && topStatus];
    const label = `${itemLabel(item, look, context)}, in ${holderName(id, look, context)}`;
    const halo = { x: -50, y: -50 * tallness, width: 100, height: 100 * tallness };
    return at(index, svg('g', { class: classes, 'data-at': key },
      svg('g', { 'aria-hidden': true }, drawItem(item, look)),
      svg('rect', {
        class: ['kit-halo', item.kind ?? 'card', scene.targets.get(key)?.status],
        rx: item.kind === 'piece' ? 50 : 14,
        onclick: () => scene.inspect(item),
        ...halo,
        ...targetProps(scene, key, label),
      })));
  });
  const count = isCrowded && svg('g', { class: 'kit-badge', 'aria-hidden': true },
    svg('circle', { r: 32 }),
    fitText(items.length, { width: 54, height: 56, most: 48 }));
  return [drawn, count && at(items.length - 1, count)];
}

/**
 * @param {Bay} bay
 * @param {string | number} label
 */
function drawLabel({ x, y, width, height, way }, label) {
  const [dx, dy] = way ?? [0, -1];
  return fitText(label, {
    x: x + width / 2 - dx * (width / 2 + LABEL_SIZE),
    y: y + height / 2 - dy * (height / 2 + LABEL_SIZE * 0.7),
    width: Math.max(dx ? 0 : width, 2 * LABEL_SIZE),
    height: LABEL_SIZE * 1.2,
    most: LABEL_SIZE,
  }, { class: 'kit-mat-label', 'aria-hidden': true });
}

/**
 * @param {Scene} scene
 * @param {Pile} pile
 * @param {Bay} bay
 * @param {string | number | undefined} label
 */
function drawSpot(scene, pile, bay, label) {
  const { look, context, targets } = scene;
  const { id, items } = pile;
  const { x, y, width, height } = bay;
  const name = capitalised(holderName(id, look, context));
  const called = typeof label === 'number' ? `${name.replace(/ \d+$/, '')} ${label}` : (label ?? name);
  const kinds = Map.groupBy(items, (item) => itemLabel(item, look, context));
  const contents = [...kinds].map(([kind, { length }]) => `${length} × ${kind}`);
  const about = `${called}: ${contents.join('; ') || 'empty'}`;
  // A pile that is taken from lights its top item, and one that is gone to lights its whole area.
  const status = targets.get(id)?.status;
  const hasBegun = [...targets.values()].some((each) => each.status === 'chosen');
  const isSource = items.length > 0 && (status === 'chosen' || !hasBegun);
  return svg('g', { key: id, class: targets.has(id) && 'kit-lit-spot' },
    label !== undefined && drawLabel(bay, label),
    svg('rect', {
      class: ['kit-spot', ...classesFor(scene, id), isSource && 'source'],
      x: x + 1, y: y + 1, width: width - 2, height: height - 2, rx: 7,
      'data-at': id,
      ...(targetProps(scene, id, about) ?? { role: 'img', 'aria-label': about }),
    }),
    drawItems(scene, pile, bay, isSource ? status : undefined));
}

/**
 * @param {Scene} scene
 * @param {Spot} spot
 * @param {(area: Area) => Box} place
 */
function drawCounter({ state, look, context }, spot, place) {
  const counter = state.counters.find((each) => isFor(spot, 'counter', each));
  const held = state.counters.find(({ name, seat }) =>
    name === spot.held_by && seat === null)?.value;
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
  fitText(text, { width: width * 0.85, height: side, most: side * 0.7 },
    { class: 'kit-ink kit-bold' }),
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
  const most = mat.stretch ? natural * STRETCH_MAX : natural;
  const height = WIDTH * Math.max(natural, Math.min(most, tallness));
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
    {
      class: ['kit-mat', !mat.art && 'bare'], viewBox: `0 0 ${WIDTH} ${height}`,
      role: 'group', 'aria-label': 'The board',
    },
    mat.art && svg('image', {
      href: look.file(mat.art), width: WIDTH, height, preserveAspectRatio: 'none', transform,
      'aria-hidden': true,
    }),
    spots);
}
