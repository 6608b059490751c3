// What a player has typed, drawn or played and not yet sent. Phones close pages without warning, so
// it is kept in the browser, for each account apart.

import { session } from './session.js';

/** @param {string} name */
const keyOf = (name) => `turnkeep.kept.${session.user?.id ?? 'visitor'}.${name}`;

/**
 * @param {string} name
 * @returns {any} Null if there is none.
 */
export function kept(name) {
  try {
    return JSON.parse(localStorage.getItem(keyOf(name)) ?? 'null');
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @param {unknown} value Null forgets it.
 * @returns {boolean} False if the browser's storage is blocked or full.
 */
export function keepValue(name, value) {
  try {
    if (value === null) localStorage.removeItem(keyOf(name));
    else localStorage.setItem(keyOf(name), JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
