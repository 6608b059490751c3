// The units that a side has yet to deploy, with a button for each type.

import { button } from 'turnkeep/board/controls.js';
import { h } from 'turnkeep/ui/dom.js';
import { counter, framed } from './counter.js';
import { typeOf } from './words.js';
/** @import { Setup } from './types.js' */

/**
 * @param {string} label
 * @param {{setup: Setup, state: {armies: {reserve: string[]}[]}, seat: number}} side
 * @param {string | null} chosen
 * @param {(id: string) => void} pick
 */
export function tray(label, { setup, state, seat }, chosen, pick) {
  const byType = Map.groupBy(state.armies[seat].reserve, (id) => typeOf(setup, id));
  return h('div', { class: 'doom-tray', role: 'group', 'aria-label': label },
    [...byType].map(([type, { length }]) =>
      button(type.id, [
        framed(counter({ type, seat })),
        length > 1 && h('b', { 'aria-hidden': true }, length),
        h('span', { class: 'visually-hidden' }, `${type.name}: ${length} left`),
      ], () => pick(type.id), { class: null, 'aria-pressed': type.id === chosen })));
}
