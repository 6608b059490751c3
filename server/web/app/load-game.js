import { loadPart } from './assets.js';
/** @import { GameModule } from '../game-module.js' */

/**
 * @param {string} ruleset
 * @returns {Promise<GameModule | null>} Null if the game has none.
 */
export async function loadGameModule(ruleset) {
  return (await loadPart(`games/${ruleset}`))?.default ?? null;
}

/**
 * Turns off the styles of the games seen before, since a copy of a game has its class names.
 * @param {string} ruleset
 */
export function useStylesOf(ruleset) {
  for (const sheet of document.styleSheets) {
    const game = sheet.href?.match(/\/games\/([^/]+)-\w+\.css$/)?.[1];
    if (game) sheet.disabled = game !== ruleset;
  }
}
