// Each player's place at the table, and the counters.

import { h, userText } from '../ui/dom.js';
import { icon } from '../ui/icons.js';
import { seatClass } from '../ui/seats.js';
import { signed } from '../ui/words.js';
import { isOnMat } from './mat.js';
import { drawPile } from './piles.js';
/** @import { Scene } from './scene.js' */

/**
 * @param {Scene} scene
 * @param {number | null} seat Null for those that are shared.
 */
export function pilesOf({ state, look }, seat) {
  return state.piles.filter((pile) => pile.seat === seat && !isOnMat(look, 'pile', pile));
}

/**
 * @param {Scene} scene
 * @param {number | null} seat
 */
export function drawCounters({ state, look, context }, seat) {
  return state.counters.flatMap((counter) => {
    const { name, value } = counter;
    const title = look.counterTitle(name);
    const isElsewhere = counter.seat !== seat || isOnMat(look, 'counter', counter);
    if (isElsewhere || value === null || !title) return [];
    const shown = typeof value === 'object' ? context.seatLabel(value.seat)
      : h('b', null, typeof value === 'number' ? signed(value) : userText(value));
    return h('span', { class: 'kit-counter', key: name }, userText(title), ' ', shown);
  });
}

/**
 * @param {Scene} scene
 * @param {number} seat
 */
function drawName({ game, state, look, context }, seat) {
  const { score: title = 'Score' } = look.layout;
  const hasChosen = state.sealed.some((each) => each.seat === seat);
  return h('div', { class: 'kit-name' },
    h('span', { class: 'truncate' }, context.seatLabel(seat)),
    game.toMove.includes(seat) && h('span', { class: 'visually-hidden' }, 'To move.'),
    hasChosen && h('span', { class: 'kit-ready', role: 'img', 'aria-label': 'Has chosen' },
      icon('check')),
    state.out.includes(seat) && h('span', { class: 'tag' }, 'Out'),
    state.resigned.includes(seat) && h('span', { class: 'tag' }, 'Resigned'),
    title && h('strong', { class: 'kit-score', title },
      h('small', { class: !look.layout.score && 'visually-hidden' }, userText(title), ' '),
      signed(state.scores[seat])));
}

/**
 * @param {Scene} scene
 * @param {number} seat
 * @param {{room: number, isNear?: boolean}} where The near one is the viewer's.
 */
export function drawSeat(scene, seat, { room, isNear = false }) {
  const { game, state, context } = scene;
  const isToMove = game.toMove.includes(seat);
  const isAside = !isNear || game.you !== seat;
  const piles = pilesOf(scene, seat).flatMap((pile) =>
    drawPile(scene, pile, { room, isAside }) ?? []);
  const hasLeft = state.out.includes(seat) || state.resigned.includes(seat);
  const isCount = (/** @type {Element} */ pile) => pile.matches('.kit-counter');
  const counters = [...drawCounters(scene, seat), ...piles.filter(isCount)];
  return h('section', {
    class: ['kit-seat', seatClass(seat), isNear && 'near', hasLeft && 'out'],
    key: `seat ${seat}`,
    'aria-label': context.seatName(seat),
  },
  h('div', { class: ['kit-plate seat-card', isToMove && 'to-move'], 'data-at': `seat:${seat}` },
    drawName(scene, seat),
    counters.length > 0 && h('div', { class: 'kit-counters' }, counters)),
  !piles.every(isCount) &&
  h('div', { class: 'kit-piles' }, piles.filter((pile) => !isCount(pile))));
}
