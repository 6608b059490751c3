// A war as a table: each side's strength, and what it is made of.

import { h } from 'turnkeep/ui/dom.js';
import { seatClass } from 'turnkeep/ui/seats.js';
import { picture } from './art.js';
/** @import { Context, War } from './types.js' */

/** @type {Record<string, string>} */
const PART_ART = {
  neutral: 'shield', armies: 'soldier', mercenaries: 'sword', ships: 'ship',
  cavalry: 'horse', limes: 'wall',
};

/**
 * @param {Context} context
 * @param {War} war
 */
export function drawWar({ seatLabel }, { sides, winner }) {
  const strongest = Math.max(1, ...sides.map(({ strength }) => strength));
  return h('ul', { class: 'mt-war' }, sides.map(({ seat, strength, parts, hero }, index) =>
    h('li', {
      class: seat !== null && ['mt-owned', seatClass(seat)],
      style: { '--share': `${(100 * strength) / strongest}%` },
    },
    h('b', { class: 'mt-strength' }, strength),
    h('span', { class: 'mt-side' },
      h('span', { class: 'truncate' }, seat === null ? h('b', null, 'Neutral') : seatLabel(seat)),
      seat !== null && seat === winner
        ? h('span', { class: 'tag good' }, 'winning')
        : h('span', { class: 'soft' }, index === 0 ? 'defends' : 'attacks')),
    h('span', { class: 'mt-parts' },
      Object.entries(parts).map(([part, amount]) => h('span', null,
        picture(PART_ART[part] ?? part), `${part === 'neutral' ? 'natives' : part} ${amount}`)),
      hero && h('span', null, picture('star'), 'hero wins ties')))));
}
