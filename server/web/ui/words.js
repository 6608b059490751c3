// Small helpers for English.

/**
 * @param {number} count
 * @param {string} noun
 */
export function plural(count, noun) {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

/** @param {number} number Gets a true minus, which is easier to see than a hyphen. */
export function signed(number) {
  return String(number).replace('-', '−');
}

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * @param {string} text
 * @param {number} length The most characters to give, counting the "…" that ends a cut text.
 */
export function shortened(text, length) {
  const letters = [...text];
  return letters.length > length ? `${letters.slice(0, length - 1).join('')}…` : text;
}

/**
 * "A", "A and B", or "A, B and C".
 * @template T
 * @param {T[]} items
 */
export function listed(items) {
  return items.flatMap((item, index) => {
    if (index === 0) return [item];
    return [index === items.length - 1 ? ' and ' : ', ', item];
  });
}
