// Choosing an army, a unit at a time.

import { stepper } from '../../board/controls.js';
import { fill, h } from '../../ui/dom.js';
import { typeCard } from './cards.js';
import { factionOf } from './words.js';

/**
 * @typedef {import('./words.js').UnitType} UnitType
 * @typedef {{level: number, count: number, alike: number}} Limit
 */

/**
 * @param {{units: UnitType[], draftLimits: Limit[], factions: string[]}} setup
 * @param {number} seat
 * @param {string} role
 * @param {(units: string[]) => void} send
 */
export function draftForm({ units, draftLimits, factions }, seat, role, send) {
  const element = h('section', { class: 'doom-draft', 'aria-label': 'Your army' });
  const types = units.filter(({ id }) => factionOf(id) === factions[seat]);
  const size = draftLimits.reduce((total, { count }) => total + count, 0);
  /** @type {UnitType[]} A level with one unit to choose from is filled already. */
  const army = draftLimits.flatMap(({ level, count }) => {
    const choices = types.filter((type) => type.level === level);
    return choices.length === 1 ? Array(count).fill(choices[0]) : [];
  });

  /**
   * @param {UnitType} type
   * @param {Limit} limit
   * @param {boolean} isFull
   */
  function row(type, limit, isFull) {
    const count = army.filter((each) => each === type).length;
    /** @type {(change: () => unknown) => () => void} */
    const thenDraw = (change) => () => {
      change();
      draw();
    };
    const remove = count > 0 && thenDraw(() => army.splice(army.indexOf(type), 1));
    const add = !isFull && count < limit.alike && thenDraw(() => army.push(type));
    return h('li', { class: count > 0 && 'chosen' }, typeCard(type, seat),
      stepper('doom-stepper',
        { label: `Remove ${type.name}`, take: remove },
        h('b', null, count),
        { label: `Add ${type.name}`, take: add }));
  }

  /** @param {Limit} limit */
  function group(limit) {
    const { level, count, alike } = limit;
    const chosen = army.filter((type) => type.level === level).length;
    return [
      h('h3', null, `Level ${level}: ${chosen} of ${count}`,
        alike < count && h('span', { class: 'soft' }, ` at most ${alike} alike`)),
      h('ul', null, types.filter((type) => type.level === level)
        .map((type) => row(type, limit, chosen === count))),
    ];
  }

  function draw() {
    const onclick = () => send(army.map(({ id }) => id));
    fill(element,
      h('h2', null, `Draft an army to ${role}`),
      draftLimits.map(group),
      h('div', { class: 'doom-draft-foot' },
        h('span', { role: 'status' }, `${army.length} of ${size}, in secret`),
        h('button', { class: 'button primary', disabled: army.length < size, onclick },
          'Take this army')));
  }

  draw();
  return element;
}
