// Which saved maps suit which games, and their place in the new-table form.

import { Refusal, get, getAll } from '../api/client.js';
import { loadRulesets, session } from '../app/session.js';
import { h } from '../ui/dom.js';
/** @import { MapSpec, MapSummary, Ruleset, RulesetOption } from '../api/types.js' */
/** @import { Child } from '../ui/dom.js' */

/**
 * @typedef {Ruleset & {maps: MapSpec}} MappedRuleset
 * @typedef {Omit<RulesetOption, 'description'> & {description: Child}} OfferedOption
 * @typedef {Omit<Ruleset, 'options'> & {options: OfferedOption[]}} OfferedRuleset
 */

export async function mappedRulesets() {
  const found = /** @type {MappedRuleset[]} */ ((await loadRulesets()).filter(({ maps }) => maps));
  if (found.length > 0) return found;
  throw new Refusal(404, { detail: 'No game here is played on maps of your own.' });
}

/**
 * Games that declare the same maps share them, and a bare board is offered to any game of boards.
 * @param {Ruleset} ruleset
 * @param {MapSummary} map
 * @param {Ruleset[]} all
 */
export function canPlay({ maps }, map, all) {
  if (map.ruleset === null) return maps?.kind === 'board';
  return JSON.stringify(all.find(({ id }) => id === map.ruleset)?.maps) === JSON.stringify(maps);
}

/**
 * The ruleset, with the player's maps among the choices of its option `map`.
 * @param {Ruleset} ruleset
 * @param {string | null} chosenId Anyone's map, which becomes the default.
 * @param {AbortSignal} signal
 * @returns {Promise<OfferedRuleset>}
 */
export async function withOwnMaps(ruleset, chosenId, signal) {
  if (!ruleset.maps) return ruleset;
  const all = await loadRulesets();
  /** @type {MapSummary[]} */
  const saved = session.user ? await getAll('/maps', signal) : [];
  if (chosenId && !saved.some(({ id }) => id === chosenId)) {
    saved.unshift(await get(`/maps/${encodeURIComponent(chosenId)}`, signal));
  }
  const own = saved.filter((map) => canPlay(ruleset, map, all));
  const link = h('a', { href: '/maps' }, 'Draw or upload your own');
  const options = ruleset.options.map((option) =>
    option.key !== 'map'
      ? option
      : {
          ...option,
          description: [option.description, ' ', link, '.'],
          choices: [
            ...(option.choices ?? []),
            ...own.map(({ id, name }) => ({ value: id, title: name })),
          ],
          default: own.find(({ id }) => id === chosenId)?.id ?? option.default,
        },
  );
  return { ...ruleset, options };
}
