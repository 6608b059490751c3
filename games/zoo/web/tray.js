// What there is to pick from: action cards, buildings, tasks and rewards, and the hand.

import { h } from 'turnkeep/ui/dom.js';
import { openSheet } from 'turnkeep/ui/feedback.js';
import { capitalised, plural } from 'turnkeep/ui/words.js';
import { token } from './art.js';
import { drawCard, drawRow } from './cards.js';
import { drawBlueprint } from './scenery.js';
import { UNIVERSITIES, UPGRADES, actionText, cardText, findCard, gainText } from './words.js';
/** @import { Draft } from './draft.js' */
/** @import { Commands } from './prompt.js' */
/** @import { Action, ActionCard, ActionOf, InUse, Player, Setup } from './types.js' */

/** @type {Record<string, string>} */
const SHORT_NAMES = { pettingZoo: 'Petting', reptileHouse: 'Reptiles' };

/** @param {Setup} setup @param {Player} player @param {ActionCard} card */
function explainActionCard(setup, { upgraded }, card) {
  const side = upgraded.includes(card) ? 2 : 1;
  openSheet(`${capitalised(card)}, side ${'I'.repeat(side)}`, [
    h('ol', null, [1, 2, 3, 4, 5].map((strength) =>
      h('li', null, actionText(setup, card, side, strength)))),
    side === 1 && h('p', { class: 'soft' }, `On side II: ${UPGRADES[card]}`),
  ]);
}

/**
 * @param {Setup} setup
 * @param {Player} player
 * @param {string | undefined} inUse
 * @param {Draft | null} draft
 * @param {Commands} commands
 */
export function actionRow(setup, player, inUse, draft, { edit }) {
  return drawRow(player, (card) => {
    if (!draft?.offers(draft.rowKind, card).length) {
      const onclick = () => explainActionCard(setup, player, card);
      return { class: card === inUse && 'in-use', onclick };
    }
    const onclick = () => edit(() => draft.pickFromRow(card));
    return { class: 'offered', 'aria-pressed': draft.action?.card === card, onclick };
  });
}

/** @param {Draft} draft @param {Commands} commands */
function palette(draft, { edit }) {
  return draft.setup.buildings.filter(({ key }) => draft.placements.has(key)).map((blueprint) => {
    const { key, name, cost } = blueprint;
    return h('button',
      { class: 'zoo-piece offered', key: `piece-${key}`,
        title: `${capitalised(name)}: costs ${cost}`, 'aria-pressed': draft.building === key,
        onclick: () => edit(() => draft.pickBuilding(key)) },
      drawBlueprint(blueprint),
      h('span', null, SHORT_NAMES[key] ?? capitalised(name.replace(' enclosure', ''))));
  });
}

/**
 * A token, a title and a note.
 * @param {Setup} setup
 * @param {InUse | null} inUse
 * @param {Action} option
 * @returns {string[]}
 */
function optionFace(setup, inUse, option) {
  if (option.action === 'takeMoney' && inUse) {
    return ['money', `Take ${inUse.strength * setup.sides[inUse.side - 1].moneyFactor} money`];
  }
  if (option.action === 'campaign') return ['reputation', 'Campaign', '2 reputation'];
  if (option.action === 'project') {
    return ['conservation', `${capitalised(option.class)} project`, '2 conservation'];
  }
  if (option.action === 'reward') {
    const gain = setup.rewards[option.reward];
    return [gain.gain, capitalised(gainText(gain))];
  }
  const { university } = /** @type {ActionOf<'university'>} */ (option);
  const extra = university === 'library' ? ', keep 5 cards' : '';
  const gain = gainText(setup.universities[university]);
  return ['university', UNIVERSITIES[university], `${gain}${extra}`];
}

/**
 * @param {InUse | null} inUse
 * @param {Draft} draft
 * @param {Commands} commands
 */
export function choices(inUse, draft, commands) {
  return [...palette(draft, commands), ...draft.options.map((option) => {
    const [picture, title, note] = optionFace(draft.setup, inUse, option);
    return h('button',
      { class: 'zoo-option offered', key: Object.values(option).join('-'),
        'aria-pressed': draft.action === option,
        onclick: () => commands.edit(() => (draft.action = option)) },
      token(picture),
      h('span', null, h('strong', null, title), note && [' ', h('small', null, note)]));
  })];
}

/**
 * @param {Setup} setup
 * @param {Player} player
 * @param {Draft | null} draft
 * @param {Commands} commands
 */
export function hand(setup, player, draft, { edit }) {
  /** @type {(key: string, asked: Draft | null) => HTMLElement} */
  const cardButton = (key, asked) => {
    const card = findCard(setup, key);
    const explain = () => openSheet(card.name,
      h('div', { class: 'zoo-card-sheet' },
        drawCard(setup, card), h('p', null, cardText(setup, card))));
    const props = asked?.offers(asked.handKind, key).length
      ? { class: 'offered', 'aria-pressed': asked.action?.card === key,
          onclick: () => edit(() => asked.pickFromHand(key)) }
      : { class: asked?.handKind && 'unplayable', onclick: explain };
    return drawCard(setup, card, { key: `card-${key}`, ...props });
  };
  const count = `${plural(player.handCount, 'card')} in hand`;
  return [
    player.hand?.length
      ? player.hand.map((key) => cardButton(key, draft))
      : h('p', { class: 'zoo-hidden-hand' }, token('cards'), count),
    player.sponsors.length > 0 && h('p', { class: 'zoo-divider' }, 'In play'),
    player.sponsors.map((key) => cardButton(key, null)),
  ];
}
