// The faces of animals, sponsors and action cards.

import { h, svg } from 'turnkeep/ui/dom.js';
import { capitalised } from 'turnkeep/ui/words.js';
import { figure, gainFigure, spokenAs, token } from './art.js';
import { portrait } from './portraits.js';
import { cardText, findBlueprint, sideName, sponsorText } from './words.js';
/** @import { Props } from 'turnkeep/ui/dom.js' */
/** @import { ActionCard, Animal, Player, Reference, Sponsor } from './types.js' */

/** @param {Reference} reference @param {Animal} animal */
function animalFace(reference, animal) {
  const { key, name, cost, size, rock, water, house, spaces, appeal, gains } = animal;
  const houseName = house && findBlueprint(reference, house).name;
  const terrain = (/** @type {string} */ kind, /** @type {number} */ count) =>
    Array.from({ length: count }, () => token(kind));
  return [
    h('span', { class: 'zoo-card-name' }, name),
    h('span', { class: 'zoo-card-picture' },
      svg('svg', { viewBox: '-21 -21 42 42', 'aria-hidden': true }, portrait(key)),
      h('span', null, animal.class)),
    h('span', { class: 'zoo-card-needs' },
      figure('money', cost, `costs ${cost}`),
      size > 0 && figure('size', size, `size ${size}`),
      house && figure('house', size > 0 ? spaces : 'Pet', `${spaces} in the ${houseName}`),
      rock + water > 0 && h('span', { class: 'zoo-figure' },
        terrain('rock', rock), terrain('water', water))),
    h('span', { class: 'zoo-card-gains' },
      [{ gain: 'appeal', amount: appeal }, ...gains].map(gainFigure)),
  ];
}

/** @param {Sponsor} sponsor */
function sponsorFace(sponsor) {
  return [
    h('span', { class: 'zoo-card-name' }, sponsor.name,
      figure('sponsor', sponsor.level, `level ${sponsor.level}`)),
    h('span', { class: 'zoo-card-text' }, sponsorText(sponsor)),
  ];
}

/**
 * @param {Reference} reference
 * @param {Animal | Sponsor} card
 * @param {Props} [button] Makes it a button, with these.
 */
export function drawCard(reference, card, button) {
  const label = cardText(reference, card);
  const isSponsor = 'level' in card;
  return h(button ? 'button' : 'div',
    { title: label, ...button,
      class: ['zoo-card', isSponsor ? 'sponsor' : card.class, button?.class] },
    spokenAs(label, isSponsor ? sponsorFace(card) : animalFace(reference, card)));
}

/**
 * @param {Player} player
 * @param {(card: ActionCard) => Props} propsFor
 */
export function drawRow({ row, upgraded }, propsFor) {
  return row.map((card, index) => {
    const side = upgraded.includes(card) ? 2 : 1;
    const props = propsFor(card);
    const classes = ['zoo-action', side === 2 && 'upgraded', props.class];
    return h('button', { ...props, key: `row-${card}`, class: classes },
      spokenAs(`${sideName(card, side)}, in slot ${index + 1}`, [
        h('span', { class: 'zoo-action-head' },
          h('strong', null, index + 1), token(card), side === 2 && h('b', null, 'II')),
        h('span', { class: 'zoo-action-name' }, capitalised(card)),
      ]));
  });
}
