// What the player's keyboard and settings ask for.

/** @param {KeyboardEvent | MouseEvent} event With Ctrl, Alt or Meta, it is the browser's own. */
export function isBrowserShortcut({ ctrlKey, metaKey, altKey }) {
  return ctrlKey || metaKey || altKey;
}

/** @param {KeyboardEvent} event Whether the key is meant for a field or a sheet. */
export function isInFieldOrSheet({ target }) {
  return target instanceof Element && target.closest('input, textarea, select, dialog') !== null;
}

export function wantsStillness() {
  return matchMedia('(prefers-reduced-motion: reduce)').matches;
}
