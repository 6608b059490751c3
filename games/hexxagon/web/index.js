// Hexxagon and Ataxx, on any board.

import { describe, scoreSeries } from './log.js';
import { Table } from './table.js';
/** @import { GameModule } from './types.js' */

/** @type {GameModule} */
export default {
  mount: (root, context, services) => new Table(root, context, services),
  describe,
  hasNoSecrets: true,
  scoreParts: (game) => [{ label: 'Pieces', points: game.state.scores }],
  scoreSeries,
  walkover: 'lastStanding',
  endings: {
    lastStanding: 'Only one player had pieces left.',
    noMoves: 'Nobody could move, so the pieces were counted.',
    stuck: 'One player could not move, so the other took the empty cells.',
    moveClock: 'A draw: 100 moves went by without a clone.',
  },
};
