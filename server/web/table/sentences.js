// An entry in plain sentences: the shell's own for what happens at any table, then the game's.

import { userText } from '../ui/dom.js';
import { duration } from '../ui/time.js';
import { listed } from '../ui/words.js';

/**
 * @typedef {import('../api/types.js').Entry} Entry
 * @typedef {import('../ui/dom.js').Child} Child
 * @typedef {import('../games/game-module.js').LogLine} LogLine
 */

/** @type {Record<string, string>} */
const AFTER_TIMEOUT = {
  pass: ', so the turn was passed.',
  bot: ', so a bot took over the seat.',
  remind: ', and was sent a reminder.',
};

/** @param {Entry} entry */
const because = ({ reason }) => (reason ? [': ', userText(reason)] : '.');

/** @type {Record<string, (who: Child, entry: Entry) => Child>} */
const SENTENCES = {
  started: () => 'The game began.',
  timeout: (who, { policy }) => [who, ' ran out of time', AFTER_TIMEOUT[policy ?? ''] ?? '.'],
  resigned: (who) => [who, ' resigned.'],
  undo: (who) => [who, ' took back a move.'],
  pauseRequested: (who) => [who, ' asked for a pause.'],
  paused: () => 'The game was paused.',
  resumed: (who) => [who, ' chose to play on.'],
  reclaimed: (who) => [who, ' took the seat back from the bot.'],
  clockChanged: () => 'The clocks were adjusted for a vacation.',
  rematch: (who) => [who, ' offered a rematch.'],
  rewind: (_, entry) => ['An administrator rewound the game', because(entry)],
  replaced: (who, entry) => ['An administrator gave a seat to ', who, because(entry)],
  extended: (who, entry) => [
    `An administrator added ${duration(entry.seconds ?? 0)}`,
    entry.seat !== null && [' for ', who],
    because(entry),
  ],
  aborted: (_, entry) => ['The game was called off', because(entry)],
};

/**
 * @param {import('../api/types.js').Result} result
 * @param {(seat: number) => Child} nameOf
 * @returns {Child}
 */
export function outcome({ winners }, nameOf) {
  if (winners.length === 0) return 'Nobody wins';
  const names = listed(winners.map(nameOf));
  return [names, winners.length === 1 ? ' wins' : ' share the win'];
}

/**
 * @param {Entry} entry
 * @param {Pick<import('./viewpoint.js').Viewpoint, 'module' | 'context'> &
 *   {table: {live: {game: import('../api/types.js').GameHead}}}} viewpoint
 * @returns {LogLine[]}
 */
export function sentencesFor(entry, { table, module, context }) {
  const who = entry.seat === null ? 'A player' : context.seatLabel(entry.seat);
  const own = SENTENCES[entry.kind]?.(who, entry);
  /** @type {LogLine[]} */
  const lines = own ? [{ content: own }] : [];
  if (entry.action || entry.events.length > 0) lines.push(...module.describe(entry, context));
  if (entry.endsGame && entry.kind !== 'aborted') {
    const { result } = table.live.game;
    lines.push({ content: 'Game over', style: 'heading' });
    if (result) lines.push({ content: [outcome(result, context.seatLabel), '.'], style: 'major' });
  }
  return lines;
}
