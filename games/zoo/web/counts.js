// The numbers of the rules that depend on the seats and the options.

/** @import { Setup } from './types.js' */

/**
 * @param {Setup} setup
 * @returns {[string, number][]}
 */
export function counts({ targetScore, maxRounds, breakLength }) {
  /** @type {[string, number][]} */
  const all = [
    ['Target score', targetScore],
    ['Turns each, at most', maxRounds],
    ['Steps to a break', breakLength],
  ];
  // Alone, breaks come by turns, and there are no steps.
  return all.filter(([, count]) => count > 0);
}
