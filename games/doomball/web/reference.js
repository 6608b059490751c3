// The key to the board, and every faction's units, for the rules page.

import { h } from 'turnkeep/ui/dom.js';
import { terrainCard, typeCard } from './cards.js';
import { counter, framed } from './counter.js';
import { TERRAINS, factionOf, typeOf } from './words.js';
/** @import { UnitType } from './types.js' */

/** @param {{units: UnitType[], factionNames: Record<string, string>}} ruleset */
export function reference(ruleset) {
  const type = typeOf(ruleset, 'human.fusiliers');
  const sample = counter({ type, seat: 1, hits: 1, pinned: true, unloaded: true, carries: true });
  const grid = (/** @type {Node[]} */ cards) => h('div', { class: 'doom-gallery' }, cards);
  return h('div', { class: 'doom-reference' },
    h('h2', null, 'Reading the board'),
    h('div', { class: 'doom-card sample' }, framed(sample, '-37 -32 74 58'),
      h('p', null, 'The numbers are range, attack, defence and move, and the sign above them is ' +
      'the ability. Clockwise from the top left, this unit has the artifact, has taken one hit, ' +
      'must reload, and is pinned. A percentage on a target is the chance to destroy it.')),
    grid(Object.values(TERRAINS).map(terrainCard)),
    h('h2', null, 'Units'),
    Object.entries(ruleset.factionNames).map(([faction, name]) => [
      h('h3', null, name),
      grid(ruleset.units.filter(({ id }) => factionOf(id) === faction)
        .map((each) => typeCard(each, 0, `level ${each.level}`))),
    ]));
}
