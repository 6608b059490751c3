// What things are called, and what the cards do, in words.

import { capitalised, listed, plural } from 'turnkeep/ui/words.js';
/** @import { Animal, Blueprint, Cause, Gain, GameEvent, Reference, Sponsor } from './types.js' */

/** @type {Record<string, string>} */
const BONUSES = {
  freeKiosk: 'a free kiosk',
  freePavilion: 'a free pavilion',
  freeSize3: 'a free size 3 enclosure',
  sponsor: 'a paid sponsor',
  university: 'a university',
  upgrade: 'an upgrade',
  moveCard: 'a move to slot 1',
  reward: 'a reward',
};

/** @type {Record<string, string>} */
export const UNIVERSITIES = {
  library: 'Library',
  science: 'Science faculty',
  fieldwork: 'Field school',
};

/** @type {Record<string, string>} */
const PERKS = {
  engineer: 'Once a Build, pay for one more copy of a building, with no strength.',
  diversity: 'Build on rock and water. Your animals need neither.',
};

/** @param {{gain: string, amount?: number}} gain */
export function gainText({ gain, amount = 1 }) {
  if (gain === 'cards') return plural(amount, 'card');
  return gain === 'xTokens' ? plural(amount, 'X token') : BONUSES[gain] ?? `${amount} ${gain}`;
}

/**
 * @typedef {Cause | {type: 'spareReputation', at?: number}} KeptCause
 * @typedef {Gain & {cause: KeptCause}} KeptGain
 */

/** @param {{gain: string, cause: Cause}} gained */
const isSpareReputation = ({ gain, cause }) => gain === 'appeal' && cause.type === 'reputation';

/**
 * The gains that were kept. An event counts even the reputation that went past the track's end,
 * and a later one gives that as appeal.
 * @param {GameEvent[]} events
 */
export function keptGains(events) {
  /** @type {KeptGain[]} */
  const gains = [];
  for (const event of events.filter((it) => it.type === 'gained')) {
    const source = isSpareReputation(event) && gains.findLast(({ gain }) => gain === 'reputation');
    if (source) source.amount -= event.amount;
    gains.push({ ...event, ...(source && { cause: { ...event.cause, type: 'spareReputation' } }) });
  }
  return gains.filter(({ amount }) => amount > 0);
}

/** @type {(gains: Gain[]) => string} */
const gainsText = (gains) => listed(gains.map(gainText)).join('');

/** @type {(card: string, side: number) => string} */
export const sideName = (card, side) => `${capitalised(card)}${side === 2 ? ' II' : ''}`;

/** @type {(reference: Reference, key: string) => Animal | Sponsor} */
export const findCard = ({ animals, sponsors }, key) =>
  /** @type {Animal | Sponsor} */ ([...animals, ...sponsors].find((card) => card.key === key));

/** @type {(reference: Reference, key: string) => Blueprint} */
export const findBlueprint = ({ buildings }, key) =>
  /** @type {Blueprint} */ (buildings.find((each) => each.key === key));

/** @type {(name: string) => string} */
export const withArticle = (name) => `${/^[aeiou]/i.test(name) ? 'an' : 'a'} ${name}`;

/** @param {Reference} reference @param {KeptCause} cause */
export function causeText(reference, cause) {
  switch (cause.type) {
    case 'cell': return 'the map';
    case 'building': return `the ${findBlueprint(reference, String(cause.building)).name}`;
    case 'reputation':
    case 'conservation': return `${cause.type} ${cause.at}`;
    case 'spareReputation': return `reputation past ${cause.at}`;
    case 'university': return `the ${UNIVERSITIES[String(cause.university)].toLowerCase()}`;
    case 'card': return findCard(reference, String(cause.card)).name;
    case 'reward': return 'the reward';
    case 'fullMap': return 'covering all the land';
    case 'break': return 'bringing the break';
    default: return '';
  }
}

/** @param {Reference} reference @param {Animal} animal */
function homeText(reference, { size, house, spaces, rock, water }) {
  const homes = [
    size > 0 && `an enclosure of size ${size}`,
    house && `${plural(spaces, 'space')} in the ${findBlueprint(reference, house).name}`,
  ];
  const needs = [rock > 0 && `${rock} rock`, water > 0 && `${water} water`].filter(Boolean);
  const beside = needs.length > 0 ? `, touching ${needs.join(' and ')}` : '';
  return `${homes.filter(Boolean).join(' or ')}${beside}`;
}

/** @param {Sponsor} sponsor */
export function sponsorText({ perk, income, eachAnimal, gains }) {
  return [
    perk && PERKS[perk],
    gains.length > 0 && `Gain ${gainsText(gains)}.`,
    income > 0 && `At each break: ${income} money.`,
    eachAnimal && `For each ${eachAnimal.class} you play: ${gainText(eachAnimal)}.`,
  ].filter(Boolean).join(' ');
}

/** @param {Reference} reference @param {Animal | Sponsor} card */
export function cardText(reference, card) {
  if ('level' in card) return `${card.name}: sponsor of level ${card.level}. ${sponsorText(card)}`;
  const gains = gainsText([{ gain: 'appeal', amount: card.appeal }, ...card.gains]);
  return `${card.name}: ${card.class}. Costs ${card.cost}, and gives ${gains}. `
    + `Needs ${homeText(reference, card)}.`;
}

/** @type {Record<string, string>} */
const TASKS = { campaign: '2 reputation', university: 'a university', project: 'a project' };

/**
 * What an action card does at that strength.
 * @param {Reference} reference
 * @param {string} card
 * @param {number} sideNumber
 * @param {number} strength
 */
export function actionText({ sides }, card, sideNumber, strength) {
  const side = sides[sideNumber - 1];
  const column = Math.min(strength, side.draws.length) - 1;
  /** @type {Record<string, number>} */
  const needed = side.taskStrengths;
  const tasks = Object.keys(TASKS).filter((task) => needed[task] <= strength);
  switch (card) {
    case 'build': return sideNumber === 2
      ? `Different buildings, ${plural(strength, 'cell')} in all.`
      : `Place one building of up to ${plural(strength, 'cell')}.`;
    case 'animals':
      if (side.animals[column] === 0) return 'Too weak to play an animal.';
      return `Play ${plural(side.animals[column], 'animal')}${
        sideNumber === 2 && strength >= 5 ? ', and gain 1 reputation' : ''}.`;
    case 'cards': return `Draw ${plural(side.draws[column], 'card')}${
      side.discards[column] ? ', then discard 1' : ''}.`;
    case 'sponsors': return `Play a sponsor of up to level ${strength + side.extraLevel}, or take ${
      strength * side.moneyFactor} money.`;
    default: return tasks.length > 0
      ? `One task: ${tasks.map((task) => TASKS[task]).join(', or ')}.`
      : 'Too weak for any task.';
  }
}

/** @type {Record<string, string>} */
export const UPGRADES = {
  build: 'Several buildings at once, the reptile house, the aviary and the marked ground.',
  animals: 'Two animals from strength 3, and 1 reputation at strength 5.',
  cards: 'More cards, and reputation can pass 9.',
  sponsors: 'Sponsors of one level higher, or twice the money.',
  association: 'A project takes only strength 4.',
};
