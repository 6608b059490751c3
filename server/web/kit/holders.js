// A holder is a pile or a place, known by an id such as "pile:hand@0" or "cell:a1". A key names
// something on the table: a holder by its id, an item as "pile:hand@0#3", or a seat as "seat:2".

/** @import { Choice, Item, State } from './types.js' */

/**
 * @param {string} holder
 * @param {number} index
 */
export function itemKey(holder, index) {
  return `${holder}#${index}`;
}

/**
 * Null for a choice that is not on the table, such as a word.
 * @param {Choice} choice
 */
export function keyOf({ at, index }) {
  if (at === undefined) return null;
  return index === undefined ? at : itemKey(at, index);
}

/**
 * @param {State} state
 * @returns {Map<string, Item[]>}
 */
export function holdersOf({ piles, places }) {
  const all = new Map(Object.entries(places));
  for (const { id, items } of piles) all.set(id, items);
  return all;
}

/**
 * Null for a place.
 * @param {string} holder
 */
export function pileNamed(holder) {
  const [, name, seat] = holder.match(/^pile:([^@]+)(?:@(\d))?$/) ?? [];
  return name ? { name, seat: seat ? Number(seat) : null } : null;
}

/**
 * Whether they could be one item, though its owner or badge may have changed.
 * @param {Item} a
 * @param {Item} b
 */
export function areAlike(a, b) {
  const isSameSide = a.kind !== 'piece' || a.owner === b.owner;
  return a.kind === b.kind && a.face === b.face && a.value === b.value && isSameSide;
}

/** @param {Item} item */
export function isHidden({ face, value }) {
  return face === undefined && value === undefined;
}
