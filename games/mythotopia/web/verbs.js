// How each kind of move is named, pictured and asked for, in the order of the menu.

import { cardArt } from './cards.js';
/** @import { Setup, State } from './types.js' */

/**
 * @typedef {object} Verb
 * @property {string} label
 * @property {string} art
 * @property {string} [action] The action, where the kind is not named after it.
 * @property {boolean} [staple] It keeps its place in the menu when it cannot be done.
 */

/**
 * @typedef {object} Script
 * @property {string[]} asks What to ask at each step, and then for the list.
 * @property {string} [title] With each {field} to be filled in once all are chosen.
 */

/** @type {Record<string, Verb>} */
const VERBS = {
  endGame: { label: 'End the game', art: 'crown' },
  endWar: { label: 'End a war', art: 'flag', staple: true },
  invade: { label: 'Invade', art: 'war', staple: true },
  placeArmies: { label: 'Place armies', art: 'soldier', staple: true },
  placeShips: { label: 'Place ships', art: 'ship', staple: true },
  buy: { label: 'Buy forces', art: 'purse', staple: true },
  city: { label: 'Build city', art: 'city', action: 'build', staple: true },
  castle: { label: 'Build castle', art: 'castle', action: 'build', staple: true },
  road: { label: 'Build road', art: 'road', action: 'build', staple: true },
  draft: { label: 'Draft a card', art: 'draft', staple: true },
  patronage: { label: 'Give patronage', art: 'crown' },
  reserve: { label: 'Reserve cards', art: 'chest', staple: true },
  discard: { label: 'Discard cards', art: 'discard', staple: true },
  removeCards: { label: 'Remove cards', art: 'remove', staple: true },
  removeArmies: { label: 'Recall armies', art: 'horn' },
  removeShips: { label: 'Recall ships', art: 'ship' },
  pass: { label: 'Pass', art: 'more' },
  endTurn: { label: 'End turn', art: 'hourglass' },
  returnProvinces: { label: 'Return provinces', art: 'flag' },
};

/** @type {Record<string, Script>} */
const SCRIPTS = {
  endWar: { asks: ['Which war?'], title: 'End the war in {province}' },
  invade: { asks: ['Which province?'], title: 'Invade {province}' },
  placeArmies: { asks: ['Where?'], title: 'Armies to {province}' },
  placeShips: { asks: ['Which sea?'], title: 'Ships to {sea}' },
  city: { asks: ['Where?'], title: 'A city in {province}' },
  castle: { asks: ['Where?'], title: 'A castle in {province}' },
  road: { asks: ['From where?', 'To where?'], title: 'Road: {province} to {to}' },
  draft: { asks: ['Draft which improvement?'], title: 'Draft {card}' },
  reserve: { asks: ['Pick the cards to keep for later.'] },
  discard: { asks: ['Pick the cards to discard.'] },
  removeCards: { asks: ['Pick the cards to lose for good.'] },
  removeArmies: { asks: ['From where?'], title: 'Recall from {province}' },
  removeShips: { asks: ['Which sea?'], title: 'Recall from {sea}' },
  returnProvinces: { asks: ['Pick the provinces to give back.'] },
  diplomat: { asks: ['Which war?'], title: 'End the war in {province}' },
  counsellor: { asks: ['Pick the cards to swap for new ones.'] },
  marauders: { asks: ['Where?', 'Whose army?'], title: 'Raid {province}' },
  mercenary: { asks: ['Which war?'], title: 'Mercenary to {province}' },
  mystic: { asks: ['Take which of your discards?'], title: 'Take {take}' },
  philosopher: { asks: ['Take which card of your deck?'], title: 'Take {take}' },
};

/**
 * The kinds that are in the menu even when greyed. Two are there once their victory cards say so.
 * @param {Setup} setup
 * @param {State} state
 */
export function staplesOf({ options }, { victoryCards, emptyCards, emptyCardsToEnd }) {
  return [
    ...Object.keys(VERBS).filter((kind) => VERBS[kind].staple),
    ...(victoryCards.patronage?.counters.length ? ['patronage'] : []),
    ...(options.ending === 'claim' && emptyCards >= emptyCardsToEnd ? ['endGame'] : []),
  ];
}

/** @param {string} kind */
export const isCardsText = (kind) => !(kind in VERBS);

/**
 * @param {Setup} setup
 * @param {string} kind
 * @returns {Verb & Script & {description: string}}
 */
export function verbOf({ actions, cards }, kind) {
  const verb = VERBS[kind];
  const script = SCRIPTS[kind] ?? { asks: [] };
  if (verb) return { ...verb, ...script, description: actions[verb.action ?? kind].description };
  const { name, text } = cards[kind];
  return { label: `Play ${name}`, art: cardArt(kind), ...script, description: text };
}

/**
 * Cards' own moves come first, since most are free and must precede the turn's last action.
 * @param {string[]} kinds
 */
export function inMenuOrder(kinds) {
  const order = Object.keys(VERBS);
  return [...kinds].sort((a, b) => order.indexOf(a) - order.indexOf(b));
}
