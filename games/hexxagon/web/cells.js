// The board's cells, scaled so that a typical one is the same size on any board.

import { between, distance } from 'turnkeep/board/outlines.js';
/** @import { Point } from 'turnkeep/board/outlines.js' */

/**
 * @typedef {object} Cell
 * @property {string} id
 * @property {string} name What players see, on the board and in the log.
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
const SHORT_ID = /^[a-z\d]{1,3}$/i;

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
 * From 0 for "a" to 25 for "z", and then "aa", as in a spreadsheet.
 * @param {number} column
 * @returns {string}
 */
function lettersOf(column) {
  const last = String.fromCharCode('a'.charCodeAt(0) + (column % 26));
  return column < 26 ? last : lettersOf(Math.floor(column / 26) - 1) + last;
}

/**
 * As in chess: a letter for the column, and a number up from the bottom of that column.
 * @param {Point[]} centers
 */
function namesByPlace(centers) {
  const left = Math.min(...centers.map(([x]) => x));
  // Not by rounding: many centres lie just halfway, where browsers might round differently.
  const columns = [...Map.groupBy(centers, ([x]) => Math.floor((x - left) / CELL_REACH + 0.51))]
    .sort(([a], [b]) => a - b)
    .map(([, column]) => column.sort((a, b) => b[1] - a[1]));
  const names = new Map(columns.flatMap((column, index) =>
    column.map((center, row) => [center, `${lettersOf(index)}${row + 1}`])));
  return centers.map((center) => String(names.get(center)));
}

/**
 * An id such as "-2,1,B" would not fit on its cell, so a board with those is named afresh.
 * @param {{cells: {id: string, polygon: Point[], neighbors: string[],
 *   elements?: {type: string}[]}[]}} board
 * @returns {Map<string, Cell>}
 */
function readCells({ cells }) {
  const reaches = cells.map(({ polygon }) => reachOf(polygon));
  const scale = CELL_REACH / reaches.toSorted((a, b) => a - b)[cells.length >> 1];
  const polygons = cells.map(({ polygon }) =>
    polygon.map(([x, y]) => /** @type {Point} */ ([x * scale, y * scale])));
  const centers = polygons.map(centroid);
  const ids = cells.map(({ id }) => id);
  const names = ids.every((id) => SHORT_ID.test(id)) ? ids : namesByPlace(centers);
  return new Map(cells.map(({ id, neighbors, elements = [] }, index) => [id, {
    id,
    name: names[index],
    polygon: polygons[index],
    center: centers[index],
    radius: Math.min(reaches[index] * scale * PIECE_SHARE, LARGEST_PIECE),
    neighbors,
    isHole: elements.some(({ type }) => type === 'hole'),
  }]));
}

/** @type {WeakMap<object, Map<string, Cell>>} */
const cellsByBoard = new WeakMap();

/** @param {{board: Parameters<typeof readCells>[0]}} setup */
export function cellsOf({ board }) {
  const cells = cellsByBoard.get(board) ?? readCells(board);
  cellsByBoard.set(board, cells);
  return cells;
}

/**
 * Who stands where.
 * @param {{pieces: string[][]}} state
 * @returns {Map<string, number>}
 */
export function ownersOf({ pieces }) {
  return new Map(pieces.flatMap((ids, seat) => ids.map((id) => [id, seat])));
}
