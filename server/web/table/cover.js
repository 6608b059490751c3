// Play on one device: a screen that hides each hand until its player holds the device.

import { h, userText } from '../ui/dom.js';
import { workButton } from '../ui/forms.js';
import { seatClass, seatMark, seatName } from '../ui/seats.js';
/** @import { Game } from '../api/types.js' */

/**
 * Who should hold the device, or null if it is not being passed round.
 * @param {Game} game
 */
export function seatDue({ status, yourSeats, you, toMove }) {
  if (status !== 'active' || yourSeats.length < 2 || you === null) return null;
  return [you, ...yourSeats].find((seat) => toMove.includes(seat)) ?? you;
}

/**
 * @param {Game} game
 * @param {number} seat
 * @param {() => Promise<void>} uncover
 */
export function coverScreen(game, seat, uncover) {
  const name = seatName(game, seat);
  return h(
    'div',
    { class: ['cover', seatClass(seat)] },
    seatMark(seat),
    h('h2', { tabindex: -1 }, 'Pass the device to ', userText(name)),
    h('p', null, 'Everyone else, look away.'),
    workButton(h('span', null, 'I am ', userText(name)), uncover, { class: 'button primary' }),
  );
}
