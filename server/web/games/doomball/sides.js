// The two sides, and how far the match has got.

import { h } from '../../ui/dom.js';
import { seatClass } from '../../ui/seats.js';
import { counter, framed } from './counter.js';
import { factionOf, typeOf } from './words.js';

/**
 * A scenario may give a seat the units of another faction than its own, or of several.
 * @param {any} setup
 * @param {{units: {unit: string}[], reserve: string[], lost: string[]}} army
 * @param {number} seat
 */
function factionName(setup, { units, reserve, lost }, seat) {
  const factions = new Set([...units.map(({ unit }) => unit), ...reserve, ...lost].map(factionOf));
  const [first = setup.factions[seat]] = factions;
  return factions.size > 1 ? 'Allies' : setup.factionNames[first];
}

/**
 * @param {import('../game-module.js').Game} game
 * @param {import('../game-module.js').Context} context
 */
export function sides({ state, toMove }, { setup, seatLabel }) {
  /** @type {(seat: number) => Node} */
  function side(seat) {
    const army = state.armies[seat];
    /** @type {string[]} */
    const aside = state.phase === 'deploy' ? army.reserve : army.lost;
    const wins = state.results.filter((/** @type {any} */ { winner }) => winner === seat).length;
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
  ];
}
