// The names of things, and what each mark means.

/** @import { Setup, Unit, UnitType } from './types.js' */

/**
 * @typedef {'range' | 'attack' | 'defence' | 'move'} Stat
 * @typedef {Unit & {seat: number, type: UnitType, carries?: boolean}} Piece
 */

/** @type {Stat[]} In the order of a counter's numbers. */
export const STATS = ['range', 'attack', 'defence', 'move'];

/** @type {Record<Stat, string>} */
export const STARS = {
  range: 'Shoots over friends.',
  attack: 'Must reload between attacks.',
  defence: 'Has +1 defence after moving.',
  move: 'Cannot move and fight in one turn.',
};

/** @type {Record<string, string>} */
export const ABILITIES = {
  steadfast: 'never retreats.',
  pinning: 'what it hits cannot move or retreat.',
  overrun: 'takes the cell of a beaten neighbour.',
  piercing: '+1 attack on a printed defence of 2 or more.',
  charging: '+1 attack after moving.',
  explosive: 'its first coin always hits.',
  cowardly: 'alone, it cannot act, and falls back.',
  leadership: 'friends beside it have +1 defence.',
};

/** @type {Record<string, {name: string, effect: string}>} By the character in a row. */
export const TERRAINS = {
  '.': { name: 'plains', effect: 'Open ground.' },
  '#': { name: 'forest', effect: 'Costs 2 to enter. +1 defence. Shots go in, but not through.' },
  '-': { name: 'hill', effect: 'Shoots over friends. +1 defence against a neighbour.' },
  '^': { name: 'mountain', effect: 'Blocks movement and shots.' },
  '=': { name: 'fort', effect: '+1 defence.' },
  '!': { name: 'tower', effect: '+1 defence. Shoots over friends.' },
  Y: { name: 'river', effect: 'A coin on entering, and heads is a hit.' },
};

/** @type {Record<string, string>} */
export const ROUND_ENDINGS = {
  artifact: 'by carrying the artifact home',
  wipedOut: 'by destroying every enemy',
  turnLimit: 'by holding out to the last turn',
  resigned: 'by forfeit',
};

/**
 * @param {{units: UnitType[]}} setup
 * @param {string} id
 */
export function typeOf({ units }, id) {
  return /** @type {UnitType} */ (units.find((type) => type.id === id));
}

/** @param {string} id */
export function factionOf(id) {
  return id.split('.')[0];
}

/**
 * The units on the board, by cell.
 * @param {Setup} setup
 * @param {{armies: {units: Unit[]}[], artifact: string | null}} state
 * @returns {Map<string, Piece>}
 */
export function piecesOf(setup, { armies, artifact }) {
  return new Map(armies.flatMap(({ units }, seat) => units.map((unit) => [
    unit.cell,
    { ...unit, seat, type: typeOf(setup, unit.unit), carries: unit.cell === artifact },
  ])));
}

/**
 * @param {Setup} setup
 * @param {{attacker: number}} state
 * @param {string} cell
 */
export function terrainAt(setup, { attacker }, [row, column]) {
  return TERRAINS[setup.terrain[attacker][Number(row)][Number(column)]];
}

/**
 * What is true of a unit just now.
 * @param {Piece} piece
 */
export function conditionOf({ hits, pinned, unloaded, cowed, carries, moved, type }) {
  return [
    carries && 'has the artifact',
    hits && `${hits} ${hits === 1 ? 'hit' : 'hits'}`,
    pinned && 'pinned',
    unloaded && 'unloaded',
    cowed && 'alone and afraid',
    moved && type.starred.includes('defence') && '+1 for moving',
  ].filter(Boolean).join(', ');
}

/**
 * Coins give halves, quarters and so on, which three decimals nearly always hold exactly.
 * @param {number} chance
 */
export function percent(chance) {
  return `${Number((100 * chance).toFixed(3))}%`;
}
