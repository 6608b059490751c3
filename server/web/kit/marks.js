// Which things on the table an entry or an action is about.

import { areAlike, holdersOf, isHidden, itemKey, pileNamed } from './holders.js';
/** @import { Action, Entry, Item, State } from './shapes.js' */

const MOVES_MARKED_MAX = 24;

/**
 * What an action's values name, as far as that is still to be found.
 * @param {Action} action
 * @param {number | null} seat
 * @param {State} state
 */
export function keysNamedBy(action, seat, state) {
  const piles = state.piles.toSorted((a, b) => Number(b.seat === seat) - Number(a.seat === seat));
  const items = piles.flatMap(({ id, items: held }) =>
    held.map(({ face }, index) => ({ face, key: itemKey(id, index) })));
  /** @type {string[]} */
  const keys = [];
  const values = Object.entries(action).flatMap(([name, value]) => (name === 'action' ? [] : value));
  for (const value of values.filter((each) => typeof each === 'string')) {
    const [, holder = '', position] = value.match(/^(.*?)(?:#(\d+))?$/) ?? [];
    const ids = /^(border|node):/.test(holder) ? [holder] : [`pile:${holder}`, `cell:${holder}`];
    const card = items.find(({ face, key }) => face === value && !keys.includes(key));
    if (card) keys.push(card.key);
    else keys.push(...ids.map((id) => (position ? itemKey(id, Number(position) - 1) : id)));
  }
  return keys;
}

/**
 * What these entries brought or changed, and the places and piles that they took from.
 * @param {Entry[]} entries
 * @param {State} state
 * @param {boolean} [isAhead] The entry has yet to be played, as a hint has.
 */
export function keysTouchedBy(entries, state, isAhead = false) {
  const holders = holdersOf(state);
  /** @type {Set<string>} */
  const found = new Set();
  /** @type {Set<string>} */
  const left = new Set();
  /** @type {(holder: string, item: Item) => void} */
  const mark = (holder, item) => {
    const index = (holders.get(holder) ?? []).findLastIndex((each, at) =>
      areAlike(each, item) && !found.has(itemKey(holder, at)));
    if (index >= 0 && !(isHidden(item) && pileNamed(holder))) found.add(itemKey(holder, index));
  };
  for (const { events } of entries) {
    // A new deal moves everything, and marking everything would say nothing.
    const isDeal = events.filter(({ type }) => type === 'moved').length > MOVES_MARKED_MAX;
    if (isDeal) [found, left].forEach((keys) => keys.clear());
    for (const { type, from, to, at, item } of isDeal ? [] : events) {
      if (!item || (item.kind === 'die' && type === 'changed')) continue;
      const [here, there] = isAhead ? [from, to] : [to, from];
      if (type === 'moved' && there) left.add(there);
      const holder = type === 'moved' ? here : at;
      if (holder && !(type === 'changed' && pileNamed(holder))) mark(holder, item);
    }
  }
  return { found, left };
}
