// The one table for every game in Lua.

import { describe, scoreSeries } from './log.js';
import { Look } from './look.js';
import { withOwnTable } from './own-table.js';
import { drawReference } from './reference.js';
import { Table } from './table.js';
/** @import { ElementSpec } from '../api/types.js' */
/** @import { GameModule, Kit } from './types.js' */

const ENDINGS = {
  finished: 'The game was played to its end.',
  lastSeatLeft: 'Only one player was left.',
};

/**
 * @param {string} ruleset
 * @param {Kit} kit Of one version of it.
 * @param {ElementSpec[]} elements
 */
export function moduleFor(ruleset, kit, elements) {
  const look = new Look(ruleset, kit, elements);
  /** @type {GameModule} */
  const standard = {
    mount: (root, context, services) => new Table(root, context, services, look),
    describe: (entry, context, previous) => describe(entry, context, look, previous),
    scoreParts: () => [],
    scoreSeries: (entries, _, context) => scoreSeries(entries, context),
    lowestWins: kit.lowestWins,
    hasNoScores: kit.layout.score === false,
    hasNoSecrets: (game) => !game.state.hasSecrets,
    walkover: 'lastSeatLeft',
    endings: { ...ENDINGS, ...kit.endings },
    reference: () => drawReference(look),
  };
  return withOwnTable(standard, look);
}
