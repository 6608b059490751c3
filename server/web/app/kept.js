// What a player has typed, drawn or played and not yet sent. Phones close pages without warning, so
// it is kept in the browser, for each account apart.

import { session } from './session.js';

// The work that follows a visitor or a guest to an account. The rest is about the guest's games.
export const MAP_PREFIX = 'map.';
export const NEW_TABLE = 'newTable';

const VISITORS = 'turnkeep.kept.visitor.';

/** @param {string} name */
const keyOf = (name, owner = session.user?.id ?? 'visitor') => `turnkeep.kept.${owner}.${name}`;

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
 * @param {string} [userId] For another account than the one that is logged in.
 * @returns {boolean} False if the browser's storage is blocked or full.
 */
export function keepValue(name, value, userId) {
  try {
    if (value === null) localStorage.removeItem(keyOf(name, userId));
    else localStorage.setItem(keyOf(name, userId), JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** @param {string} start */
function storedKeys(start) {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(start));
  } catch {
    return [];
  }
}

/** @param {string} prefix */
export function keptNames(prefix) {
  return storedKeys(keyOf(prefix)).map((key) => key.slice(keyOf('').length));
}

/** For an account that can never come back. */
export function forgetAllKept() {
  for (const name of keptNames('')) keepValue(name, null);
}

/**
 * @param {string} from The start of one owner's keys.
 * @param {string} to That of another's.
 */
function handOver(from, to) {
  for (const key of [MAP_PREFIX, NEW_TABLE].flatMap((name) => storedKeys(from + name))) {
    const text = localStorage.getItem(key) ?? '';
    // First, since there may be no room for two.
    localStorage.removeItem(key);
    try {
      localStorage.setItem(to + key.slice(from.length), text);
    } catch {
      localStorage.setItem(key, text);
    }
  }
}

session.addEventListener('change', () => session.user && handOver(VISITORS, keyOf('')));

session.addEventListener('guestEnds', () => {
  handOver(keyOf(''), VISITORS);
  forgetAllKept();
});
