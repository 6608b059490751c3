import { loadStylesheet } from '../ui/dom.js';

/**
 * @param {string} ruleset
 * @returns {Promise<import('./game-module.js').GameModule>}
 */
export async function loadGameModule(ruleset) {
  const folder = `/assets/games/${ruleset}`;
  const [module] = await Promise.all([
    import(`${folder}/index.js`),
    loadStylesheet(`${folder}/style.css`),
  ]);
  return module.default;
}
