import { get, withQuery } from '../api/client.js';
import { hasPart, loadPart } from './assets.js';
import { loadRulesets } from './session.js';
/** @import { Ruleset } from '../api/types.js' */
/** @import { GameModule } from '../game-module.js' */

/** @typedef {{ruleset: string, rulesVersion?: number}} Rules A game, or only its ruleset. */

/**
 * A ruleset as it was when the game began. That of a game in Lua may since have changed, or gone.
 * @param {Rules} rules
 * @returns {Promise<Ruleset>}
 */
async function scriptOf({ ruleset, rulesVersion: version }) {
  const listed = (await loadRulesets()).find(({ id }) => id === ruleset);
  if (listed && listed.rulesVersion === version) return listed;
  return get(withQuery(`/rulesets/${ruleset}`, { version }));
}

/**
 * @param {Rules} rules
 * @param {object | Promise<object>} described The game's setup, or the ruleset in full.
 * @returns {Promise<GameModule | null>} Null if the game has none.
 */
export async function loadGameModule(rules, described) {
  const part = `games/${rules.ruleset}`;
  // A game in Lua may have the id of a built-in one, so only its description can say.
  const [description] = await Promise.all([described, hasPart(part) && loadPart(part)]);
  const { kit } = /** @type {{kit?: object}} */ (description);
  if (!kit) return (await loadPart(part))?.default ?? null;
  const [{ moduleFor }, { maps }] = await Promise.all([loadPart('kit'), scriptOf(rules)]);
  return moduleFor(rules.ruleset, kit, maps?.elements ?? []);
}

/**
 * Turns off the styles of the games seen before, since a copy of a game has its class names.
 * @param {string} ruleset
 */
export function useStylesOf(ruleset) {
  for (const sheet of document.styleSheets) {
    const [, built, own] = sheet.href?.match(/\/games\/([^/]+)-\w+\.css$|\/rulesets\/([^/]+)\/files\//) ?? [];
    if (built ?? own) sheet.disabled = (built ?? own) !== ruleset;
  }
}
