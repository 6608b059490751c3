// A seat is told by its colour and, for those who cannot tell colours apart, by its shape.

import { h, svg, userText } from './dom.js';
/** @import { Game, GameSummary, Seat } from '../api/types.js' */

/** @typedef {Game | GameSummary} GameHead A game, or its summary in a list. */

// Each is centred on 0,0, and about 20 units wide.
const SHAPES = [
  'M0-9A9 9 0 1 0 0 9A9 9 0 1 0 0-9Z',
  'M-8-8H8V8H-8Z',
  'M0-10 10.5 8.5H-10.5Z',
  'M0-10.5 10.5 0 0 10.5-10.5 0Z',
  'M0-10.5 3.2-3.9 10.5-2.9 5.2 2.2 6.5 9.5 0 6-6.5 9.5-5.2 2.2-10.5-2.9-3.2-3.9Z',
  'M-5-8.7H5L10 0 5 8.7H-5L-10 0Z',
  'M-3.5-9.5H3.5V-3.5H9.5V3.5H3.5V9.5H-3.5V3.5H-9.5V-3.5H-3.5Z',
  'M-10.5-8.5H10.5L0 10Z',
];

/**
 * The seat's shape as path data, centred on 0,0 and about 20 units wide.
 * @param {number} seat
 */
export function seatShape(seat) {
  return SHAPES[seat % SHAPES.length];
}

/**
 * A class that sets --seat (a fill), --on-seat (text on it) and --seat-text (text on the page).
 * @param {number} seat
 */
export function seatClass(seat) {
  return `seat-${seat % SHAPES.length}`;
}

/** @param {number} seat */
export function seatMark(seat) {
  return svg(
    'svg',
    { class: ['seat-mark', seatClass(seat)], viewBox: '-12 -12 24 24', 'aria-hidden': true },
    svg('path', { d: seatShape(seat) }),
  );
}

/**
 * @param {number} seat
 * @param {string} name
 */
export function seatLabel(seat, name) {
  return h('span', { class: ['seat-label', seatClass(seat)] }, seatMark(seat), userText(name));
}

/**
 * A nickname can be anyone's name, so others see it only after the account's.
 * @param {GameHead} game
 * @param {Seat} seat
 */
function occupantName({ yourSeats }, { seat, name, nickname }) {
  if (!nickname) return name;
  return yourSeats.includes(seat) ? nickname : `${name} (${nickname})`;
}

/**
 * A seat's name, numbered where seats share one, as bots and unnamed hands on one device do.
 * @param {GameHead} game
 * @param {number} seat
 */
export function seatName(game, seat) {
  const name = occupantName(game, game.seats[seat]);
  if (name === null) return `Seat ${seat + 1}`;
  const namesakes = game.seats.filter((other) => occupantName(game, other) === name);
  if (namesakes.length === 1) return name;
  return `${name} ${namesakes.findIndex((other) => other.seat === seat) + 1}`;
}
