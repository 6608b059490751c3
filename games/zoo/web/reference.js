// The buildings and the cards, shown below the rules.

import { h } from 'turnkeep/ui/dom.js';
import { capitalised } from 'turnkeep/ui/words.js';
import { figure } from './art.js';
import { drawCard } from './cards.js';
import { drawBlueprint } from './scenery.js';
/** @import { Animal, Reference, Sponsor } from './types.js' */

const KEY = {
  money: 'Cost',
  size: 'Size of enclosure',
  house: 'Or spaces in its house',
  rock: 'Touches rock',
  water: 'Touches water',
  appeal: 'Appeal',
  conservation: 'Conservation',
  reputation: 'Reputation',
  cards: 'Cards',
  xTokens: 'X tokens',
  sponsor: 'Level',
};

/** @param {Reference} ruleset */
export function reference(ruleset) {
  /** @type {(cards: (Animal | Sponsor)[]) => Node} */
  const gallery = (cards) =>
    h('div', { class: 'zoo-gallery' }, cards.map((card) => drawCard(ruleset, card)));
  return h('div', { class: 'zoo-reference' },
    h('h2', null, 'The shapes'),
    h('div', { class: 'zoo-gallery' }, ruleset.buildings.map((blueprint) =>
      h('figure', null, drawBlueprint(blueprint),
        h('figcaption', null, capitalised(blueprint.name))))),
    h('h2', null, 'The cards'),
    h('p', { class: 'zoo-key' },
      Object.entries(KEY).map(([name, text]) => figure(name, text, text))),
    [...Map.groupBy(ruleset.animals, (animal) => animal.class)]
      .map(([name, animals]) => [h('h3', null, `${capitalised(name)}s`), gallery(animals)]),
    h('h3', null, 'Sponsors'),
    gallery(ruleset.sponsors));
}
