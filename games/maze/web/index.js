// Maze's module for the shell.

import { plural } from 'turnkeep/ui/words.js';
import { Board } from './board.js';
/** @import { LogLine } from 'turnkeep/game-module.js' */
/** @import { Context, GameEvent, GameModule } from './types.js' */

/**
 * @param {GameEvent} event
 * @param {Context} context
 * @returns {LogLine[]}
 */
function sentences(event, { seatLabel, setup: { amounts } }) {
  /** @type {(text: string, style?: 'major') => LogLine[]} */
  const line = (text, style) => [{ content: [seatLabel(Number(event.seat)), text], style }];
  switch (event.type) {
    case 'roundBegan':
      return [{ content: `Round ${event.round}`, style: 'heading' }];
    case 'spotted':
      return line(' spotted treasure.');
    case 'found':
      return line(` took treasure, for ${amounts.treasurePoints} points.`, 'major');
    case 'reachedEnd':
      return line(` reached the end first, for ${amounts.endPoints} points.`, 'major');
    case 'turnEnded':
      return line(event.steps > 0 ? ` took ${plural(event.steps, 'step')}.` : ' stood still.');
    default:
      return [];
  }
}

/** @type {GameModule} */
export default {
  mount: (root, context, services) => new Board(root, context, services),

  describe: ({ events }, context) => events.flatMap((event) => sentences(event, context)),

  scoreParts(game, { setup: { amounts } }) {
    const { robots, firstToEnd } = game.state;
    return [
      {
        label: 'Treasure',
        points: robots.map(({ treasures }) => treasures * amounts.treasurePoints),
      },
      {
        label: 'First to the end',
        points: robots.map((_, seat) => (seat === firstToEnd ? amounts.endPoints : 0)),
      },
    ];
  },

  scoreSeries(entries, game, { seatCount, setup: { amounts } }) {
    const scores = Array(seatCount).fill(0);
    const series = [{ label: 'Start', scores: [...scores] }];
    for (const { type, seat, round } of entries.flatMap(({ events }) => events)) {
      if (type === 'found') scores[Number(seat)] += amounts.treasurePoints;
      if (type === 'reachedEnd') scores[Number(seat)] += amounts.endPoints;
      if (type === 'roundBegan') series.push({ label: `Round ${round - 1}`, scores: [...scores] });
    }
    return [...series, { label: `Round ${game.state.round}`, scores }];
  },

  walkover: 'abandoned',
  endings: {
    endReached: 'A robot reached the end, and the round was played out.',
    maxRounds: 'A hundred rounds passed, and nobody reached the end.',
    abandoned: 'Nobody was left to race.',
  },
};
