// The maze and what stands in it. Pieces are centred on 0,0, and sized for a border of SIDE.

import { drawPlaces } from 'turnkeep/board/drawing.js';
import { linePath } from 'turnkeep/board/outlines.js';
import { h, svg } from 'turnkeep/ui/dom.js';
import { seatClass, seatShape } from 'turnkeep/ui/seats.js';
/** @import { Geometry, Place } from 'turnkeep/board/geometry.js' */
/** @import { Child } from 'turnkeep/ui/dom.js' */

/** @param {number} seat */
export function robot(seat) {
  return svg(
    'g',
    { class: ['mz-robot', seatClass(seat)] },
    svg('ellipse', { class: 'mz-shadow', cy: 17, rx: 15, ry: 4.5 }),
    svg('path', { class: 'mz-metal', d: 'M0-17v-6M-15 4h-3v7h3M15 4h3v7h-3' }),
    svg('circle', { class: 'mz-shell', cy: -24, r: 2.6 }),
    svg('rect', { class: 'mz-shell', x: -15, y: -17, width: 30, height: 34, rx: 10 }),
    svg('rect', { class: 'mz-visor', x: -11, y: -12, width: 22, height: 11, rx: 5.5 }),
    svg('path', { class: 'mz-eyes', d: 'M-5-7.5v2M5-7.5v2' }),
    svg('path', { class: 'mz-badge', d: seatShape(seat), transform: 'translate(0 8) scale(.55)' }),
  );
}

export function gem() {
  return svg(
    'g',
    { class: 'mz-gem' },
    svg('path', { d: 'M-8-10H8L14-3 0 14-14-3Z' }),
    svg('path', { class: 'mz-facet', d: 'M-5-3H5L0 14ZM-8-10-5-3 0-10 5-3 8-10 14-3H-14Z' }),
  );
}

export function flag() {
  return svg(
    'g',
    { class: 'mz-flag' },
    svg('path', { class: 'mz-pole', d: 'M-7 13V-21' }),
    svg('path', { class: 'mz-cloth', d: 'M-7-21H17V-3H-7Z' }),
    svg('path', {
      class: 'mz-checks',
      d: 'M-7-21h8v6h-8ZM9-21h8v6H9ZM1-15h8v6H1ZM-7-9h8v6h-8ZM9-9h8v6H9Z',
    }),
  );
}

/**
 * A piece as a picture in text.
 * @param {SVGElement} piece
 * @param {string} meaning
 */
export function inline(piece, meaning) {
  return [
    svg('svg', { class: 'mz-inline', viewBox: '-20 -24 40 44', 'aria-hidden': true }, piece),
    h('span', { class: 'visually-hidden' }, meaning),
  ];
}

/**
 * @param {Geometry} geometry
 * @param {number} node
 * @param {Child} piece
 */
export function standing(geometry, node, piece) {
  return svg('g', { transform: `translate(${geometry.positions.node[node]})` }, piece);
}

/**
 * The way that a robot went, with rings on the nodes that mattered.
 * @param {Geometry} geometry
 * @param {number} seat
 * @param {number[]} path
 * @param {number[]} ringed
 */
export function drawWalk(geometry, seat, path, ringed) {
  const d = linePath(path.map((node) => geometry.positions.node[node]));
  return svg('g', { class: ['mz-walk', seatClass(seat)] }, ['halo', 'line'].map((part) =>
    svg('g', { class: part },
      path.length > 0 && svg('path', { d }),
      ringed.map((node) => standing(geometry, node, svg('circle', { r: 24 }))))));
}

/**
 * All that never moves. Walls on neighbouring nodes are joined into one hedge.
 * @param {Geometry} geometry
 */
export function drawMaze(geometry) {
  const { board } = geometry;
  /** @type {(place: Place, type: string) => boolean} */
  const has = (place, type) => geometry.elementsOn(place).some((element) => element.type === type);
  const nodes = geometry.places(['node']);
  const borders = geometry.places(['border']);
  const isPost = (/** @type {number} */ index) => has({ kind: 'node', index }, 'wall');
  const walls = [
    ...nodes.filter(({ index }) => isPost(index)),
    ...borders.filter((place) => {
      const { cells, nodes: ends } = board.borders[place.index];
      return has(place, 'wall') || cells.length === 1 || ends.every(isPost);
    }),
  ];
  return svg(
    'g',
    { class: 'mz-maze' },
    drawPlaces(geometry, geometry.places(['cell']), { class: 'mz-floor' }),
    drawPlaces(geometry, borders, { class: 'mz-lines' }),
    drawPlaces(geometry, nodes, { class: 'mz-dots' }),
    nodes
      .filter((place) => has(place, 'start'))
      .map(({ index }) => standing(geometry, index, svg('circle', { class: 'mz-start', r: 15 }))),
    ['shadow', 'side', 'top', 'light'].map((part) =>
      drawPlaces(geometry, walls, { class: `mz-hedge ${part}` }),
    ),
    nodes
      .filter((place) => has(place, 'end'))
      .map(({ index }) =>
        standing(geometry, index, [svg('circle', { class: 'mz-end', r: 21 }), flag()]),
      ),
  );
}
