// Why a game ended. Its rules know that a player left; only its history knows why.

import { userText } from '../ui/dom.js';

/**
 * @typedef {import('../api/types.js').Entry} Entry
 * @typedef {import('../ui/dom.js').Child} Child
 */

/**
 * @param {Entry} resignation
 * @param {Entry[]} earlier
 * @param {Child} name
 * @returns {Child}
 */
function departure({ seat, auto }, earlier, name) {
  if (!auto) return [name, ' resigned.'];
  const wasLate = earlier.findLast((entry) => entry.seat === seat)?.kind === 'timeout';
  return wasLate ? [name, ' ran out of time.'] : [name, ' can no longer play here.'];
}

/**
 * @param {import('./game-module.js').GameModule} module
 * @param {string} reason The result's.
 * @param {Entry[]} entries The latest of the history.
 * @param {(seat: number) => string} nameOf
 * @returns {Child}
 */
export function endingText(module, reason, entries, nameOf) {
  const index = entries.findLastIndex(({ endsGame }) => endsGame);
  const last = entries[index];
  if (last?.kind !== 'resigned' || last.seat === null) return module.endings[reason];
  const why = departure(last, entries.slice(0, index), userText(nameOf(last.seat)));
  return reason === module.walkover ? why : [why, ' ', module.endings[reason]];
}
