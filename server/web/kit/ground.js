// What never changes of a board: its cells, its elements and its labels.

import { drawBoard, drawPlaces } from '../board/drawing.js';
import { SIDE } from '../board/geometry.js';
import { boxAround } from '../board/outlines.js';
import { svg } from '../ui/dom.js';
import { fitText } from './lettering.js';
import { colourOf, listOf } from './look.js';
import { cellLabels } from './names.js';
/** @import { Geometry } from '../board/geometry.js' */
/** @import { Look } from './look.js' */

const CHEQUERS = ['#f0dfbb', '#b68a5c', '#d5b489'];

/**
 * Gives each cell the first shade that no neighbour has.
 * @param {Geometry} geometry
 * @param {string[]} colours
 */
function drawChequers(geometry, colours) {
  const cells = geometry.places(['cell']);
  /** @type {number[][]} */
  const neighbours = cells.map(() => []);
  for (const { index } of geometry.places(['border'])) {
    const [a, b] = geometry.cellsBeside(index);
    if (b === undefined) continue;
    neighbours[a].push(b);
    neighbours[b].push(a);
  }
  /** @type {Map<number, number>} */
  const shades = new Map();
  // Outwards from the first, since a cell that is shaded with no neighbour to go by may be wrong.
  const waiting = new Set([0]);
  for (const cell of waiting) {
    const taken = neighbours[cell].map((other) => shades.get(other));
    shades.set(cell, [0, 1, 2].find((shade) => !taken.includes(shade)) ?? 0);
    for (const other of neighbours[cell]) waiting.add(other);
  }
  return [...Map.groupBy(cells, ({ index }) => shades.get(index) ?? 0)].map(([shade, group]) =>
    drawPlaces(geometry, group, { fill: colours[shade] ?? CHEQUERS[shade] }));
}

/**
 * Named squares have their letters and numbers on the rim. Other cells each have their name.
 * @param {Geometry} geometry
 */
function drawLabels({ board, outlines, bounds }) {
  const names = board.cells.map(({ id }) => id.match(/^([a-z])(\d+)$/));
  const centres = outlines.map(({ center }) => center);
  const files = new Map(names.map((name, index) => [name?.[1], centres[index][0]]));
  const ranks = new Map(names.map((name, index) => [name?.[2], centres[index][1]]));
  const isGrid = names.every((name, index) =>
    name && String([files.get(name[1]), ranks.get(name[2])]) === String(centres[index]));
  if (!isGrid) {
    return outlines.map(({ center: [x, y], polygon }, index) => {
      const size = polygon.length > 4 ? 10 : 7;
      const { top } = boxAround(polygon);
      const rise = polygon.length > 3 ? 0.72 * (y - top) : 0;
      const room = { x, y: y - rise, width: SIDE * 0.7, height: size * 1.2, most: size };
      const label = cellLabels(board).get(board.cells[index].id);
      return fitText(label, room, { class: 'kit-cell-name' });
    });
  }
  const room = { width: 18, height: 16, most: 12 };
  const props = { class: 'kit-rim-name' };
  return [
    [...files].map(([file, x]) =>
      fitText(file, { ...room, x, y: bounds.bottom - SIDE / 4 }, props)),
    [...ranks].map(([rank, y]) => fitText(rank, { ...room, x: bounds.left + SIDE / 4, y }, props)),
  ];
}

/**
 * @param {Geometry} geometry
 * @param {Look} look
 */
export function drawGround(geometry, { layout, elements }) {
  const { look = 'grid', labels = look !== 'dots', colours: given } = layout.board ?? {};
  const colours = listOf(given).flatMap((colour) => colourOf(colour) ?? []);
  const cells = geometry.places(['cell']);
  return svg('g', { class: ['kit-ground', look], 'aria-hidden': true },
    drawPlaces(geometry, cells, { class: 'kit-rim' }),
    look === 'chequered'
      ? drawChequers(geometry, colours)
      : drawPlaces(geometry, cells,
          { class: 'kit-cells', style: colours[0] && { fill: colours[0] } }),
    drawBoard(geometry, elements),
    labels && drawLabels(geometry));
}
