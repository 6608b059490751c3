// The board's cells, scaled so that a typical one is the same size on any board.

import { between, distance } from '../../board/outlines.js';

/**
 * @typedef {import('../../board/outlines.js').Point} Point
 * @typedef {object} Cell
 * @property {string} id
 * @property {Point[]} polygon
 * @property {Point} center
 * @property {number} radius Of a piece that stands on it.
 * @property {string[]} neighbors
 * @property {boolean} isHole
 */

/** From the middle of a typical cell to its nearest side. */
export const CELL_REACH = 30;
const PIECE_SHARE = 0.76;
const LARGEST_PIECE = 1.1 * CELL_REACH;

/** @param {Point[]} polygon */
function sidesOf(polygon) {
  return polygon.map((corner, index) => [corner, polygon[(index + 1) % polygon.length]]);
}

/**
 * @param {Point[]} polygon
 * @returns {Point}
 */
function centroid(polygon) {
  let [x, y, weight] = [0, 0, 0];
  for (const [[ax, ay], [bx, by]] of sidesOf(polygon)) {
    const cross = ax * by - bx * ay;
    [x, y, weight] = [x + (ax + bx) * cross, y + (ay + by) * cross, weight + 3 * cross];
  }
  return [x / weight, y / weight];
}

/** @param {Point[]} polygon */
function reachOf(polygon) {
  const center = centroid(polygon);
  return Math.min(...sidesOf(polygon).map(([a, b]) => distance(center, between(a, b, 0.5))));
}

/**
 * @param {{cells: {id: string, polygon: Point[], neighbors: string[],
 *   elements?: {type: string}[]}[]}} board
 * @returns {Map<string, Cell>}
 */
export function readCells({ cells }) {
  const reaches = cells.map(({ polygon }) => reachOf(polygon));
  const scale = CELL_REACH / reaches.toSorted((a, b) => a - b)[cells.length >> 1];
  return new Map(
    cells.map(({ id, polygon: corners, neighbors, elements = [] }, index) => {
      const polygon = corners.map(([x, y]) => /** @type {Point} */ ([x * scale, y * scale]));
      const radius = Math.min(reaches[index] * scale * PIECE_SHARE, LARGEST_PIECE);
      const isHole = elements.some(({ type }) => type === 'hole');
      return [id, { id, polygon, center: centroid(polygon), radius, neighbors, isHole }];
    }),
  );
}

/**
 * Who stands where.
 * @param {{pieces: string[][]}} state
 * @returns {Map<string, number>}
 */
export function ownersOf({ pieces }) {
  return new Map(pieces.flatMap((ids, seat) => ids.map((id) => [id, seat])));
}
