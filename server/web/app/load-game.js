import { loadPart } from './assets.js';

/**
 * @param {string} ruleset
 * @returns {Promise<import('../game-module.js').GameModule>}
 */
export async function loadGameModule(ruleset) {
  return (await loadPart(`games/${ruleset}`)).default;
}
