// Where everything lies: the others at the top or round the sides, what is shared in the middle,
// and the viewer's own at the bottom.

import { h, setProps } from '../ui/dom.js';
import { patch } from '../ui/patch.js';
import { isOnMat } from './mat.js';
import { drawPile } from './piles.js';
import { drawCounters, drawSeat, pilesOf } from './seats.js';
/** @import { Child } from '../ui/dom.js' */
/** @import { Scene } from './scene.js' */

const MARGIN = 16;
const GAP = 6;
const PLATE_WIDTH = 104;
// A phone that is held sideways, as in style.css.
const [LOW_HEIGHT, LOW_WIDTH] = [420, 560];
const SEAT_WIDTH_LEAST = 108;

/**
 * Clockwise from the viewer. If nobody holds anything, they make one row in the order of play.
 * @param {Scene} scene
 */
function seating(scene) {
  const { context: { seatCount }, game: { you }, look } = scene;
  const all = Array.from({ length: seatCount }, (_, seat) => seat);
  const isAround = look.layout.seats === 'around';
  const hasPiles = all.some((seat) => pilesOf(scene, seat).length > 0);
  if (!isAround && (you === null || !hasPiles)) return { top: all, left: [], right: [], near: [] };
  const [near, ...others] = all.map((step) => ((you ?? 0) + step) % seatCount);
  const beside = isAround ? Math.floor((others.length + 1) / 3) : 0;
  return {
    left: others.slice(0, beside).reverse(),
    top: others.slice(beside, others.length - beside),
    right: others.slice(others.length - beside),
    near: [near],
  };
}

/**
 * In a wide window a board takes the whole height, with all else in a column beside it.
 * @param {Scene} scene
 * @param {boolean} hasSurface
 */
function columnWidth(scene, hasSurface) {
  const { width, height, look, state } = scene;
  if (!hasSurface || look.layout.seats === 'around' || width < height * 1.15) return 0;
  const hasPiles = state.piles.some((pile) => !isOnMat(look, 'pile', pile));
  return hasPiles ? Math.min(420, width * 0.38) : Math.min(190, width * 0.22);
}

/**
 * The surface is no part of a description, since taking it off the page would lose the focus.
 * @param {HTMLElement} places
 * @param {Scene} scene
 * @param {Element | null} surface The board or the mat.
 */
export function layFelt(places, scene, surface) {
  const { top, left, right, near } = seating(scene);
  const column = columnWidth(scene, surface !== null);
  const width = column || scene.width - MARGIN;
  const sideRoom = left.length > 0 ? Math.max(88, Math.min(150, width * 0.2)) : 0;
  const rows = Math.ceil(top.length / Math.max(1, Math.floor(width / SEAT_WIDTH_LEAST)));
  const topRoom = Math.min(300, (width + GAP) / Math.ceil(top.length / rows) - GAP - 1);
  /** @type {(name: string, seats: number[], room: number) => Child} */
  const side = (name, seats, room) => seats.length > 0 &&
    h('div', { class: ['kit-seats', name], key: name, style: { '--room': `${room}px` } },
      seats.map((seat) => drawSeat(scene, seat, { room, isNear: name === 'near' })));
  const room = width - 2 * sideRoom - GAP;
  const piles = pilesOf(scene, null).flatMap((pile) => drawPile(scene, pile, { room }) ?? []);
  const counters = drawCounters(scene, null);
  const isLow = !surface && scene.height <= LOW_HEIGHT && scene.width >= LOW_WIDTH;
  const form = column ? 'beside' : surface ? 'below' : 'open';
  setProps(places, { class: ['kit-places', form], style: { '--column': `${column}px` } });
  patch(places,
    side('top', top, topRoom),
    side('left', left, sideRoom),
    surface,
    h('div', { class: 'kit-middle' },
      counters.length > 0 && h('div', { class: 'kit-counters' }, counters),
      piles.length > 0 && h('div', { class: 'kit-piles' }, piles)),
    side('right', right, sideRoom),
    side('near', near, isLow ? width - PLATE_WIDTH : width));
}
