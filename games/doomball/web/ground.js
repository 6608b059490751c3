// Where the cells are, and how each terrain looks. The hexes are a little wide, to hold a counter.

import { svg } from 'turnkeep/ui/dom.js';
/** @import { Point } from 'turnkeep/board/outlines.js' */

const [ROWS, COLUMNS] = [8, 6];
const [PITCH, HEIGHT, POINT] = [57, 56, 19];
const RIM = 7;

export const FIELD_SIZE = [COLUMNS * PITCH + POINT, (ROWS + 0.5) * HEIGHT + 2 * RIM];
export const HEX = 'M-38 0-19-28H19L38 0 19 28H-19Z';
export const INNER_HEX = 'M-35 0-17.5-25.5H17.5L35 0 17.5 25.5H-17.5Z';

export const CELLS = Array.from({ length: ROWS * COLUMNS }, (_, index) =>
  `${Math.floor(index / COLUMNS)}${index % COLUMNS}`);

/**
 * @param {string} cell
 * @param {boolean} isTurned The defender's rows are at the bottom.
 * @returns {Point}
 */
export function centreOf(cell, isTurned) {
  const [row, column] = [...cell].map(Number);
  const x = (PITCH + POINT) / 2 + column * PITCH;
  const y = RIM + (row + (column % 2 ? 0.5 : 1)) * HEIGHT;
  return isTurned ? [FIELD_SIZE[0] - x, FIELD_SIZE[1] - y] : [x, y];
}

/** @type {(x: number, y: number) => string} */
const pine = (x, y) => `M${x} ${y - 11}l6 9h-3l5 8h-6.5v4h-3v-4h-6.5l5-8h-3Z`;
/** @type {(x: number, y: number) => string} */
const tuft = (x, y) => `M${x - 3} ${y - 3}l2 3M${x} ${y - 5}v5M${x + 3} ${y - 3}l-2 3`;
/** @type {(x: number, y: number, count: number) => string} */
const wave = (x, y, count) => `M${x} ${y}q4-4 8 0${'t8 0'.repeat(count)}`;

// Each reaches the hex's two points, which a counter leaves bare.
/** @type {Record<string, Record<string, string>>} Paths, by class. */
const SCENERY = {
  plains: { line: tuft(-14, 2) + tuft(12, -8) + tuft(8, 15) },
  forest: {
    dark: pine(-27, -1) + pine(27, -1) + pine(-10, -12) + pine(9, 12),
    light: pine(10, -12) + pine(-10, 11),
  },
  hill: {
    dark: 'M-2 8C10-16 25-14 33 6l-1 2Z',
    light: 'M-33 6C-22-22 0-24 17 14h-46Z',
    line: 'M-33 6C-22-22 0-24 17 14M-18-2q5-7 11-5',
  },
  mountain: {
    dark: 'M-27 17-5-22 7-2l7-10 14 29Z',
    light: 'M-5-22l7.5 12.5-5-2-3 5-3-5-4.5 3.5ZM14-12l4 8.5-4-2-4.5 0Z',
  },
  fort: {
    light: 'M-31 9V-11h4v4h4v-4h4v7h4v-9h6v4h6v-4h6v4h6v-4h6v9h4v-7h4v4h4v-4h4V9l-4 7h-54Z',
    dark: 'M-6 16V6a6 6 0 0 1 12 0v10ZM-28-1h3v7h-3ZM25-1h3v7h-3Z',
  },
  tower: {
    light: 'M-10 22-7-7H7l3 29ZM-31 10V-3h7v13ZM24 10V-3h7v13Z',
    dark: 'M-11-7 0-25 11-7ZM-2.5 7V1a2.5 2.5 0 0 1 5 0v6ZM-33-3l5.5-10 5.5 10ZM22-3l5.5-10L33-3Z',
  },
  river: { line: wave(-20, -14, 4) + wave(-32, 0, 7) + wave(-20, 14, 4) },
};

/** @param {string} terrain */
export function tile(terrain) {
  return svg('g', { class: ['doom-tile', terrain] },
    svg('path', { class: 'ground', d: HEX }),
    Object.entries(SCENERY[terrain]).map(([part, d]) => svg('path', { class: part, d })));
}
