// Choices that this browser remembers. Where storage is blocked, they last for the visit.

/** @typedef {'theme' | 'sidePanel' | 'loggedIn' | 'push' | `${string}Hints`} Preference */

/** @param {Preference} name */
export function preference(name) {
  try {
    return localStorage.getItem(`turnkeep.${name}`);
  } catch {
    return null;
  }
}

/**
 * @param {Preference} name
 * @param {string} value
 */
export function remember(name, value) {
  try {
    localStorage.setItem(`turnkeep.${name}`, value);
  } catch {
    // See above.
  }
}
