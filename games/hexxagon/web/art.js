// Tiles, pieces and the marks that are laid over them.

import { between, distance, linePath } from 'turnkeep/board/outlines.js';
import { svg } from 'turnkeep/ui/dom.js';
import { seatClass, seatShape } from 'turnkeep/ui/seats.js';
/** @import { Point } from 'turnkeep/board/outlines.js' */
/** @import { Child } from 'turnkeep/ui/dom.js' */
/** @import { Cell } from './cells.js' */

// A piece is drawn with this radius, and scaled to its cell.
const UNIT = 20;
const TILE_INSET = 5.5;
const ARC_BEND = 0.3;
const SMALL_NAME = 13;

/** @param {Cell} cell */
export function cellOutline({ polygon }) {
  return `${linePath(polygon)}Z`;
}

/**
 * Smaller than its cell. The stylesheet's wide stroke gives some back, with round corners.
 * @param {Cell} cell
 */
export function tileOutline({ polygon, center }) {
  const reach = distance(center, between(polygon[0], polygon[1], 0.5));
  const share = Math.min(0.5, TILE_INSET / reach);
  return `${linePath(polygon.map((corner) => between(corner, center, share)))}Z`;
}

/**
 * @param {Cell} cell
 * @param {string[]} classes
 * @param {Child[]} children
 */
function onCell({ center, radius }, classes, ...children) {
  const transform = `translate(${center}) scale(${radius / UNIT})`;
  return svg('g', { class: classes, transform }, children);
}

/**
 * It stands at the cell's foot, over the rim of any piece there.
 * @param {Cell} cell
 */
export function nameTag({ name, center: [x, y], radius }) {
  const size = Math.max(0.66 * radius, Math.min(SMALL_NAME, radius));
  return svg('text', { class: 'hexx-name', x, y: y + 1.1 * radius, 'font-size': size }, name);
}

/** @param {number} seat */
export function stone(seat) {
  return svg('g', { class: ['hexx-stone', seatClass(seat)] },
    svg('circle', { class: 'hexx-stone-foot', r: UNIT, cy: 2.5 }),
    svg('circle', { class: 'hexx-stone-top', r: UNIT }),
    svg('path', { class: 'hexx-stone-shine', d: 'M-15-5A16 16 0 0 1-3-15.5' }),
    svg('path', { class: 'hexx-stone-mark', d: seatShape(seat), transform: 'scale(.68)' }));
}

/**
 * The outer group is for animations to move.
 * @param {Cell} cell
 * @param {number} seat
 */
export function piece(cell, seat) {
  return svg('g', { class: 'hexx-piece' }, onCell(cell, [], stone(seat)));
}

/**
 * @param {Cell} cell
 * @param {string} kind
 * @param {number} seat
 */
export function ring(cell, kind, seat) {
  return onCell(cell, ['hexx-ring', kind, seatClass(seat)], svg('circle', { r: UNIT + 3.5 }));
}

/**
 * A place to move to, with how many pieces the move would turn.
 * @param {Cell} cell
 * @param {string} kind
 * @param {number} turned
 */
export function target(cell, kind, turned) {
  return onCell(cell, ['hexx-target', kind],
    svg('circle', { r: turned > 0 || kind === 'jump' ? 14 : 8 }),
    turned > 0 && svg('text', { dy: '.35em' }, turned));
}

/**
 * A point on the curve that a jump follows. It bends upwards.
 * @param {Point} from
 * @param {Point} to
 * @param {number} share
 */
export function alongArc(from, to, share) {
  const [x, y] = between(from, to, 0.5);
  const bend = to[0] >= from[0] ? ARC_BEND : -ARC_BEND;
  /** @type {Point} */
  const pull = [x + (to[1] - from[1]) * bend, y - (to[0] - from[0]) * bend];
  return between(between(from, pull, share), between(pull, to, share), share);
}

/**
 * @param {Cell} from
 * @param {Cell} to
 * @param {number} seat
 */
export function jumpArrow(from, to, seat) {
  const end = 1 - Math.min(0.5, to.radius / distance(from.center, to.center));
  const steps = 12;
  const points = Array.from({ length: steps + 1 },
    (_, step) => alongArc(from.center, to.center, end * step / steps));
  const [last, tip] = points.slice(-2);
  const degrees = Math.atan2(tip[1] - last[1], tip[0] - last[0]) * 180 / Math.PI;
  return svg('g', { class: ['hexx-arrow', seatClass(seat)] },
    svg('path', { class: 'hexx-arrow-halo', d: linePath(points) }),
    svg('path', { class: 'hexx-arrow-line', d: linePath(points) }),
    svg('path', {
      class: 'hexx-arrow-head',
      d: 'M4 0-11 8-11-8Z',
      transform: `translate(${tip}) rotate(${degrees})`,
    }));
}
