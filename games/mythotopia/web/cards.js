// How cards look: small in a hand, and in full with their text.

import { boxAround } from 'turnkeep/board/outlines.js';
import { h, svg } from 'turnkeep/ui/dom.js';
import { shortened } from 'turnkeep/ui/words.js';
import { picture } from './art.js';
import { atlasOf } from './atlas.js';
/** @import { Child, Props } from 'turnkeep/ui/dom.js' */
/** @import { Card, Setup } from './types.js' */

const SMALL_NAME_LENGTH = 14;

/** @type {Record<string, string>} */
const CARD_ART = {
  armyStart: 'sword', army: 'sword', shipStart: 'ship', ship: 'ship', marketStart: 'scales',
  market: 'scales', buildStart: 'hammer', build: 'hammer', diplomat: 'scroll', alchemist: 'flask',
  general: 'flag', hero: 'star', merchant: 'purse', portal: 'portal', waterMill: 'wheel',
  counsellor: 'hand', marauders: 'flame', mercenary: 'sword', militia: 'shield', mystic: 'eye',
  philosopher: 'book', providence: 'sun', cavalry: 'horse', limes: 'wall', farming: 'food',
  goldMine: 'gold', quarry: 'pick', levies: 'horn', queen: 'crown', ranger: 'tree',
  reserveArmy: 'tent', scribe: 'quill', warehouse: 'chest',
};

/** @type {Record<string, string>} */
const VICTORY_ART = {
  castle: 'castle', city: 'city', roads: 'road', citadel: 'citadel', hereBeDragons: 'dragon',
  runestones: 'runestone', defenderOfTheRealm: 'shield', spoilsOfWar: 'war', guildedCity: 'gold',
  roadsideInns: 'mug', lordOfTheIsles: 'island', masterOfTheSeas: 'ship', patronage: 'crown',
};

/** @type {Record<string, string>} */
const SORTS = {
  province: 'Province',
  start: 'Starting card',
  improvement: 'Improvement',
  action: 'Takes an action',
  payment: 'Part of a payment',
  free: 'Free action',
  reserve: 'Works in the reserve',
};

/** @param {string} key */
export function cardArt(key) {
  return CARD_ART[key] ?? 'card';
}

/** @param {string} key */
export function victoryArt(key) {
  return VICTORY_ART[key] ?? 'star';
}

/**
 * A province's card bears the province's shape.
 * @param {Setup} setup
 * @param {string} key
 */
function emblem(setup, key) {
  if (setup.cards[key].kind !== 'province') return picture(cardArt(key));
  const atlas = atlasOf(setup);
  const { left, top, right, bottom } = boxAround(atlas.outline(key).polygon, 6);
  const viewBox = `${left} ${top} ${right - left} ${bottom - top}`;
  return [
    svg('svg', { class: 'mt-silhouette', viewBox, 'aria-hidden': true },
      svg('path', { d: atlas.path(key) })),
    picture(setup.map[key].resource ?? ''),
  ];
}

/** @param {Card} card */
function hue({ kind, timing, symbols = [] }) {
  return `hue-${kind === 'province' ? symbols[0] : timing ?? kind}`;
}

/** @param {Card} card */
function symbolsOf({ symbols = [] }) {
  return h('span', { class: 'mt-symbols' }, symbols.map((symbol) => picture(symbol, symbol)));
}

/**
 * @param {Setup} setup
 * @param {string} key
 * @param {Props} props
 * @param {Child} [note] A ribbon across it.
 */
export function smallCard(setup, key, props, note) {
  const card = setup.cards[key];
  const name = shortened(card.name, SMALL_NAME_LENGTH);
  const isCut = name !== card.name;
  const letters = Math.max(...name.split(' ').map((word) => word.length));
  return h('button', { ...props, class: ['mt-card', hue(card), ...props.class], 'data-card': key },
    h('span', { class: 'mt-card-name', style: { '--letters': letters }, 'aria-hidden': isCut },
      name),
    isCut && h('span', { class: 'visually-hidden' }, card.name),
    h('span', { class: 'mt-emblem' }, emblem(setup, key)),
    symbolsOf(card),
    note && h('span', { class: 'mt-card-note' }, note));
}

/**
 * @param {Setup} setup
 * @param {string} key
 * @param {() => void} [onclick] Makes it a button.
 */
export function fullCard(setup, key, onclick) {
  const card = setup.cards[key];
  const props =
    { class: ['mt-full-card', hue(card)], 'data-card': key, key: `full-${key}`, onclick };
  return h(onclick ? 'button' : 'div', props,
    h('span', { class: 'mt-emblem' }, emblem(setup, key)),
    h('span', { class: 'mt-full-card-words' },
      h('span', { class: 'mt-full-card-head' }, h('strong', null, card.name), symbolsOf(card)),
      h('span', { class: 'mt-sort' }, SORTS[card.timing ?? card.kind]),
      h('span', null, card.text)));
}

/**
 * @param {Setup} setup
 * @param {string} key
 * @param {number[]} [left] The values of the counters still on it.
 */
export function victoryCard(setup, key, left) {
  const { name, text, counters } = setup.victoryCards[key];
  const values = left ?? counters;
  const label = values.length > 0 ? `Counters worth ${values.join(', ')}` : 'No counters left';
  return h('div', { class: 'mt-full-card hue-victory' },
    h('span', { class: 'mt-emblem' }, picture(victoryArt(key))),
    h('span', { class: 'mt-full-card-words' },
      h('span', { class: 'mt-full-card-head' }, h('strong', null, name)),
      h('span', null, text),
      h('span', { class: 'mt-counters', role: 'img', 'aria-label': label },
        values.map((value) => h('span', { class: 'mt-counter' }, value)),
        counters.slice(values.length).map(() => h('span', { class: 'mt-counter taken' })))));
}

/** @param {HTMLElement[]} cards */
export function cardGrid(cards) {
  return h('div', { class: 'mt-card-grid' }, cards);
}
