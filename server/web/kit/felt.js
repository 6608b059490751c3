// Where everything lies: the others at the top or round the sides, what is shared in the middle,
// and the viewer's own at the bottom.

import { h } from '../ui/dom.js';
import { drawPile } from './piles.js';
import { drawCounters, drawSeat, pilesOf } from './seats.js';
/** @import { Scene } from './scene.js' */

const MARGIN = 16;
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
 * @param {Scene} scene
 * @param {Element | null} surface The board or the mat.
 */
export function drawFelt(scene, surface) {
  const { top, left, right, near } = seating(scene);
  const width = scene.width - MARGIN;
  const sideRoom = left.length > 0 ? Math.max(84, Math.min(180, width * 0.2)) : 0;
  const topRoom = Math.max(SEAT_WIDTH_LEAST, Math.min(300, width / top.length - 8));
  const side = (/** @type {string} */ name, /** @type {number[]} */ seats, /** @type {number} */ room) =>
    seats.length > 0 && h('div', { class: ['kit-seats', name], key: name, style: { '--room': `${room}px` } },
      seats.map((seat) => drawSeat(scene, seat, { room, isNear: name === 'near' })));
  const piles = pilesOf(scene, null).flatMap((pile) => drawPile(scene, pile, { room: width - 2 * sideRoom }) ?? []);
  const counters = drawCounters(scene, null);
  return [
    side('top', top, topRoom),
    side('left', left, sideRoom),
    h('div', { class: ['kit-middle', surface && 'has-surface'] },
      counters.length > 0 && h('div', { class: 'kit-counters' }, counters),
      surface,
      piles.length > 0 && h('div', { class: 'kit-piles' }, piles)),
    side('right', right, sideRoom),
    side('near', near, width),
  ];
}
