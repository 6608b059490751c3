// The two sides, and how far the match has got.

import { h } from 'turnkeep/ui/dom.js';
import { seatClass } from 'turnkeep/ui/seats.js';
import { counter, framed } from './counter.js';
import { tray } from './tray.js';
import { ROUND_ENDINGS, factionOf, typeOf } from './words.js';
/** @import { Scene } from './panel.js' */
/** @import { Setup } from './types.js' */

/**
 * A scenario may give a seat the units of another faction than its own, or of several.
 * @param {Setup} setup
 * @param {{units: {unit: string}[], reserve: string[], lost: string[]}} army
 * @param {number} seat
 */
function factionName(setup, { units, reserve, lost }, seat) {
  const factions = new Set([...units.map(({ unit }) => unit), ...reserve, ...lost].map(factionOf));
  const [first = setup.factions[seat]] = factions;
  return factions.size > 1 ? 'Allies' : setup.factionNames[first];
}

/**
 * Who won the last round. It stays until both sides have had a turn in the next.
 * @param {Scene} scene
 */
function lastRound({ game: { state }, context }) {
  const last = state.results.at(-1);
  const isNews = last && (state.phase !== 'battle' || state.turn <= 1);
  return isNews && h('p', { class: 'doom-result' }, context.seatLabel(last.winner),
    ` won round ${state.results.length}, ${ROUND_ENDINGS[last.reason]}.`);
}

/**
 * The defender deploys first, and may look through what the attacker will bring.
 * @param {Scene} scene
 */
function rivalArmy({ game: { state, you }, context: { setup, seatLabel }, orders }) {
  const seat = 1 - (you ?? 1 - state.attacker);
  if (state.phase !== 'deploy' || state.armies[seat].reserve.length === 0) return null;
  const study = (/** @type {string} */ id) =>
    orders.set({ studied: id === orders.studied ? null : id, selected: null });
  return h('div', { class: 'doom-rival' },
    h('small', null, seatLabel(seat), ' will deploy'),
    tray('The other army', { setup, state, seat }, orders.studied, study));
}

/** @param {Scene} scene */
export function sides(scene) {
  const { game: { state, toMove }, context: { setup, seatLabel } } = scene;
  /** @type {(seat: number) => Node} */
  function side(seat) {
    const army = state.armies[seat];
    /** @type {string[]} */
    const aside = state.phase === 'deploy' ? army.reserve : army.lost;
    const wins = state.results.filter(({ winner }) => winner === seat).length;
    return h('div',
      { class: ['seat-card doom-seat', seatClass(seat), toMove.includes(seat) && 'to-move'] },
      h('span', { class: 'truncate' }, seatLabel(seat)),
      setup.rounds > 1 && h('b', { title: 'Rounds won' }, wins),
      h('small', null, factionName(setup, army, seat),
        seat === state.attacker ? ' attack' : ' defend'),
      aside.length > 0 && h('div', { class: ['doom-aside', aside === army.lost && 'lost'] },
        h('small', null, aside === army.lost ? 'Lost' : 'To deploy'),
        aside.map((id) => h('span', { title: typeOf(setup, id).name },
          framed(counter({ type: typeOf(setup, id), seat }))))));
  }
  return [
    side(0),
    h('p', { class: 'doom-count' },
      h('small', null, setup.rounds > 1 ? `Round ${state.round}` : 'Turn'),
      h('span', null, h('b', null, state.turn), `/${setup.turnLimit}`)),
    side(1),
    lastRound(scene),
    rivalArmy(scene),
  ];
}
