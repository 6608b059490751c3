// Zoo.

import { counts } from './counts.js';
import { describe, scoreParts, scoreSeries } from './log.js';
import { reference } from './reference.js';
import { Table } from './table.js';
/** @import { GameModule } from './types.js' */

/** @type {GameModule} */
export default {
  mount: (root, context, services) => new Table(root, context, services),
  describe,
  scoreParts,
  scoreSeries,
  reference,
  counts,
  walkover: 'abandoned',
  endings: {
    targetScore: 'A zoo reached the target score.',
    maxRounds: 'The last round went by, and no zoo reached the target.',
    abandoned: 'Too few players were left.',
  },
};
