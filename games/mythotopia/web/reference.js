// The map's key and every card, for the foot of the rules page.

import { h, svg } from 'turnkeep/ui/dom.js';
import { picture } from './art.js';
import { cardGrid, fullCard, victoryCard } from './cards.js';
import { drawBadge } from './pieces.js';
import { drawRidge } from './terrain.js';
/** @import { Reference, Setup } from './types.js' */

/** @param {SVGElement} drawing */
const sample = (drawing) =>
  svg('svg', { class: 'mt-sample', viewBox: '-22 -22 44 44', 'aria-hidden': true }, drawing);

/** @param {string[]} names */
const pictures = (...names) =>
  h('span', { class: 'mt-owned seat-0' }, names.map((it) => picture(it)));

function mapKey() {
  /** @type {[Node | Node[], string][]} */
  const entries = [
    [pictures('food', 'gold', 'stone', 'army'), 'What a province gives: food, gold, stone or army'],
    [sample(drawBadge(null, 3)), 'A neutral province’s strength'],
    [[0, 1].map((seat) => sample(drawBadge(seat, 2))), 'A player’s strength, on their own shape'],
    [pictures('town', 'city'), 'A town, and a city'],
    [pictures('soldier', 'ship'), 'A player’s armies and ships'],
    [pictures('castle', 'road'), 'A castle, and a road'],
    [picture('war'), 'A war: the defender is on the left, and the attackers on the right'],
    [sample(drawRidge('hills')), 'Hills on a border'],
    [sample(drawRidge('mountains')), 'Mountains on a border'],
    [picture('rugged'), 'A rugged province is brown and strewn with crags'],
    [pictures('citadel', 'dragon', 'runestone'), 'The citadel, a dragon and a runestone'],
    [picture('star'), 'Something happened here since your last turn'],
  ];
  return h('ul', { class: 'mt-key' }, entries.map(([drawing, meaning]) =>
    h('li', null, h('span', { class: 'mt-key-pictures' }, drawing), meaning)));
}

/** @param {Reference} given */
export function reference(given) {
  // Away from a table it has no map, which only a province's card needs.
  const ruleset = /** @type {Setup} */ (given);
  /** @param {string} kind */
  const cards = (kind) => cardGrid(Object.keys(ruleset.cards)
    .filter((key) => ruleset.cards[key].kind === kind)
    .map((key) => fullCard(ruleset, key)));
  return h('div', { class: 'stack' },
    h('h2', null, 'Reading the map'),
    mapKey(),
    h('h2', null, 'Playing by keyboard'),
    h('p', null, 'Tab reaches the map, the actions and your cards. On the map, the arrow keys move '
    + 'between places, Enter picks one, + and − zoom, and Shift with an arrow pans. '
    + 'Escape gives up a move.'),
    h('h2', null, 'The starting cards'),
    cards('start'),
    h('h2', null, 'The improvement cards'),
    cards('improvement'),
    h('h2', null, 'The victory cards'),
    cardGrid(Object.keys(ruleset.victoryCards).map((key) => victoryCard(ruleset, key))));
}
