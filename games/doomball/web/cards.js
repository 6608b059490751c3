// What the panel says of a unit, a terrain, an attack or a risky move.

import { h } from 'turnkeep/ui/dom.js';
import { capitalised, plural } from 'turnkeep/ui/words.js';
import { counter, framed, markIcon } from './counter.js';
import { tile } from './ground.js';
import { ABILITIES, STARS, STATS, conditionOf, percent } from './words.js';
/** @import { Preview, UnitType } from './types.js' */
/** @import { Piece } from './words.js' */

/** @typedef {{name: string, effect: string}} Terrain */

const FATES = { destroyed: 'destroyed', drivenBack: 'retreats', hit: 'hit', unharmed: 'unhurt' };

/** @param {UnitType} type */
function statList(type) {
  return h('ul', { class: 'doom-stats' }, STATS.map((stat) =>
    h('li', { class: stat }, `${stat} `,
      h('b', null, type[stat], type.starred.includes(stat) && '*'))));
}

/** @param {UnitType} type */
export function traitsOf({ ability, starred }) {
  return h('p', { class: 'doom-traits' },
    ability && [markIcon(ability), h('b', null, capitalised(ability)), `: ${ABILITIES[ability]} `],
    starred.map((stat) => `*${STARS[stat]} `));
}

/**
 * @param {UnitType} type
 * @param {number} seat
 * @param {string} [remark]
 */
export function typeCard(type, seat, remark) {
  return h('div', { class: 'doom-card' },
    framed(counter({ type, seat })),
    h('div', null,
      h('p', null, h('strong', null, type.name),
        remark && h('span', { class: 'soft' }, ` ${remark}`)),
      statList(type),
      traitsOf(type)));
}

/**
 * @param {Piece} piece
 * @param {Terrain} terrain
 */
export function unitCard(piece, terrain) {
  const ground = terrain.name !== 'plains' && terrain.name;
  const remarks = [`on ${piece.cell}`, ground, conditionOf(piece)];
  return typeCard(piece.type, piece.seat, remarks.filter(Boolean).join(', '));
}

/** @param {Terrain} terrain */
export function terrainCard({ name, effect }) {
  return h('div', { class: 'doom-card ground' },
    framed(tile(name), '-39 -29 78 58'),
    h('div', null, h('strong', null, capitalised(name)), h('p', { class: 'doom-traits' }, effect)));
}

/** @param {Record<string, number>} odds */
function oddsBar(odds) {
  const fates = Object.entries(FATES);
  const isWorthSaying = (/** @type {string} */ fate) =>
    odds[fate] > 0 || fate === 'destroyed' || fate === 'drivenBack';
  return [
    h('div', { class: 'doom-odds-bar' }, fates.map(([fate]) =>
      odds[fate] > 0 && h('span', { class: fate, style: { 'flex-grow': 100 * odds[fate] } }))),
    h('ul', { class: 'doom-odds', 'aria-label': 'Odds' }, fates.map(([fate, words]) =>
      isWorthSaying(fate) &&
      h('li', { class: fate }, h('b', null, percent(odds[fate])), ` ${words}`))),
  ];
}

/**
 * " (2 + 1 fort)", or nothing if the printed number is all.
 * @param {Record<string, number>} value
 * @param {Record<string, string>} reasons By the value's keys.
 */
function sum(value, reasons) {
  const extras = Object.entries(reasons).filter(([key]) => value[key] > 0)
    .map(([key, reason]) => ` + ${value[key]} ${reason}`);
  return extras.length > 0 && ` (${value.printed}${extras.join('')})`;
}

/**
 * @param {Required<Preview>} preview Of an attack.
 * @param {Piece} piece
 * @param {Piece} target
 * @param {Terrain} terrain The target's.
 */
export function attackCard({ attack, defence, odds, waysBack }, piece, target, terrain) {
  const defences = { terrain: terrain.name, moved: 'moved', leadership: 'leader' };
  const standsFast = target.type.ability === 'steadfast';
  const notes = [
    target.hits && `${plural(target.hits, 'hit')} already`,
    piece.type.ability === 'explosive' && 'the first coin hits',
    standsFast && 'never retreats',
    !standsFast && waysBack.length === 0 && 'cannot retreat',
    !standsFast && waysBack.length > 0 && piece.type.ability === 'pinning' && 'a hit pins it',
  ].filter(Boolean);
  return h('div', { class: 'doom-forecast' },
    h('p', null, `${piece.type.name}: `, h('b', null, plural(attack.total, 'coin')),
      sum(attack, { charging: 'charging', piercing: 'piercing' })),
    h('p', null, `${target.type.name}: `, h('b', null, `defence ${defence.total}`),
      sum(defence, defences), notes.map((note) => `, ${note}`)),
    oddsBar(odds));
}

/**
 * @param {Required<Preview>} preview Of a move.
 * @param {Piece} piece
 */
export function riskCard({ odds }, piece) {
  return h('div', { class: 'doom-forecast' },
    h('p', null, h('b', null, piece.type.name), ' must enter a river, where heads is a hit.'),
    oddsBar(odds));
}
