// What stands beside the maze: the players, and the state of the turn.

import { button } from 'turnkeep/board/controls.js';
import { h, userText } from 'turnkeep/ui/dom.js';
import { seatClass, seatMark } from 'turnkeep/ui/seats.js';
import { plural } from 'turnkeep/ui/words.js';
import { flag, gem, inline } from './art.js';
/** @import { Context, View } from './types.js' */

const OPENING_ROUNDS = 2;
const GOAL = 'Race to the flag, and look for hidden treasure.';

/**
 * @param {View} view
 * @param {Context} context
 */
export function drawPlayers({ game }, { seatName }) {
  const { robots, firstToEnd } = game.state;
  return robots.map(({ node, treasures, score }, seat) => h('li',
    { class: ['seat-card', seatClass(seat), game.toMove.includes(seat) && 'to-move',
      node === null && 'gone'] },
    h('span', { class: 'mz-name' },
      seatMark(seat), h('span', { class: 'truncate' }, userText(seatName(seat)))),
    h('span', { class: 'mz-haul' },
      node === null ? 'Out' : [inline(gem(), 'Treasure: '), treasures],
      seat === firstToEnd && inline(flag(), ', first to the end')),
    h('b', { class: 'mz-score' }, score, h('span', { class: 'visually-hidden' }, ' points'))));
}

/**
 * @param {View} view
 * @param {Context} context
 * @param {() => unknown} endTurn
 */
export function drawPrompt({ game, canAct, isSending }, { setup, seatLabel }, endTurn) {
  const { round, stepsLeft, firstToEnd } = game.state;
  const [mover] = game.toMove;
  const isLast = firstToEnd !== null && mover !== undefined;
  const pips = Array.from({ length: setup.amounts.steps }, (_, index) =>
    h('i', { class: index < stepsLeft && 'left' }));
  return [
    h('p', { class: 'mz-round' },
      `Round ${round}`, isLast && h('span', { class: 'tag gold' }, 'The last')),
    mover !== undefined && [
      round <= OPENING_ROUNDS && h('p', { class: 'mz-goal' }, GOAL),
      h('p', { class: 'mz-steps' },
        h('span', { class: ['mz-pips', seatClass(mover)] }, pips),
        `${plural(stepsLeft, 'step')} left`),
      canAct
        ? button('end-turn', 'End turn', endTurn)
        : h('p', { class: 'mz-waiting' }, isSending ? 'Sending…' : [seatLabel(mover), ' to move']),
    ],
  ];
}
