// Flat-topped hexes, in units where a side is SIDE long.

/** @import { Cell as Hex } from './types.js' */

/** @typedef {[number, number]} Point */

export const SIDE = 30;

/** @type {Hex[]} Side n of a hex, from corner n to the next, faces this way. */
const DIRECTIONS = [[1, 0], [0, 1], [-1, 1], [-1, 0], [0, -1], [1, -1]];

/** @type {(a: Hex, b: Hex) => Hex} */
const plus = ([q, r], [dq, dr]) => [q + dq, r + dr];

/** @type {(hex: Hex) => Point} */
export const centerOf = ([q, r]) => [SIDE * 1.5 * q, SIDE * Math.sqrt(3) * (r + q / 2)];

/** @type {(cells: Hex[], hex: Hex) => boolean} */
export const includes = (cells, hex) => cells.some(([q, r]) => q === hex[0] && r === hex[1]);

/** @type {(cells: Hex[]) => string} The same for the same cells in any order. */
export const footprintKey = (cells) => cells.map(String).sort().join(' ');

/** @type {(cells: Hex[], others: Hex[]) => number} How many of `others` the cells touch. */
export const countTouched = (cells, others) => others.filter((other) => !includes(cells, other)
  && DIRECTIONS.some((direction) => includes(cells, plus(other, direction)))).length;

/** @param {Hex[]} cells @returns {Point} */
export function middleOf(cells) {
  const points = cells.map(centerOf);
  const mean = (/** @type {number} */ axis) =>
    points.reduce((sum, point) => sum + point[axis], 0) / points.length;
  return [mean(0), mean(1)];
}

/**
 * The cell nearest the middle first.
 * @param {Hex[]} cells
 */
export function inward(cells) {
  const [x, y] = middleOf(cells);
  const away = (/** @type {Hex} */ hex) =>
    Math.round(Math.hypot(centerOf(hex)[0] - x, centerOf(hex)[1] - y));
  return cells.toSorted((a, b) => away(a) - away(b));
}

/**
 * The shape, turned clockwise by so many sixths, with its cell `held` on `target`.
 * @param {Hex[]} shape
 * @param {Hex} held
 * @param {number} turns
 * @param {Hex} target
 */
export function lay(shape, held, turns, target) {
  return shape.map((hex) => {
    let [q, r] = plus(hex, [-held[0], -held[1]]);
    for (let turn = 0; turn < turns; turn++) [q, r] = [-r, q + r];
    return plus([q, r], target);
  });
}

/**
 * Path data for the edge of some cells, drawn `inset` inside it.
 * @param {Hex[]} cells
 */
export function outline(cells, inset = 0) {
  /** @type {(hex: Hex, side: number) => Hex} */
  const across = (hex, side) => plus(hex, DIRECTIONS[side % 6]);
  /** @type {(hex: Hex, side: number) => [Hex, number]} */
  const following = (hex, side) => includes(cells, across(hex, side + 1))
    ? [across(hex, side + 1), (side + 5) % 6]
    : [hex, (side + 1) % 6];
  const walked = new Set();
  let path = '';
  for (const first of cells) {
    for (let start = 0; start < 6; start++) {
      if (includes(cells, across(first, start))) continue;
      const points = [];
      for (let [hex, side] = [first, start]; !walked.has(`${hex} ${side}`);) {
        walked.add(`${hex} ${side}`);
        const [x, y] = centerOf(hex);
        const corner = (side + 1) * Math.PI / 3;
        const next = following(hex, side);
        const inwards = corner + (next[0] === hex ? Math.PI : 2 * Math.PI / 3);
        points.push([
          x + SIDE * Math.cos(corner) + inset * Math.cos(inwards),
          y + SIDE * Math.sin(corner) + inset * Math.sin(inwards),
        ].map((value) => value.toFixed(1)));
        [hex, side] = next;
      }
      if (points.length > 0) path += `M${points.join('L')}Z`;
    }
  }
  return path;
}

/** @param {Hex[]} cells @param {number} margin */
export function viewBoxOf(cells, margin) {
  const [xs, ys] = [0, 1].map((axis) => cells.map((hex) => centerOf(hex)[axis]));
  const [across, down] = [SIDE + margin, SIDE * Math.sqrt(3) / 2 + margin];
  const [left, top] = [Math.min(...xs) - across, Math.min(...ys) - down];
  return [left, top, Math.max(...xs) + across - left, Math.max(...ys) + down - top].join(' ');
}
