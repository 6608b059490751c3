// What the events say: a move to draw, sentences for the log, and points for the chart.

import { plural } from 'turnkeep/ui/words.js';
import { cellsOf } from './cells.js';
/** @import { LogLine } from 'turnkeep/game-module.js' */
/** @import { Context, Entry, ForEachEvent, GameEvent } from './types.js' */

/**
 * @typedef {{seat: number, from?: string, to: string, turned: string[]}} Move
 *   A clone has no `from`.
 */

/**
 * @param {GameEvent[]} events
 * @returns {Move | null}
 */
export function moveIn(events) {
  const moved = events.find((it) => it.type === 'cloned' || it.type === 'jumped');
  if (!moved) return null;
  const turned = events.find((it) => it.type === 'flipped')?.cells ?? [];
  return { seat: moved.seat, from: moved.from, to: moved.to, turned };
}

/** @param {Move | null} move */
export function turning(move) {
  return move?.turned.length ? `, turning ${plural(move.turned.length, 'piece')}` : '';
}

/** @type {ForEachEvent<[move: Move | null], string>} */
const SENTENCES = {
  cloned: ({ to }, move) => ` cloned to ${to}${turning(move)}.`,
  jumped: ({ from, to }, move) => ` jumped from ${from} to ${to}${turning(move)}.`,
  passed: () => ' had no move, and passed.',
  knockedOut: () => ' has no pieces left.',
  withdrew: ({ count }) => ` took ${plural(count, 'piece')} off the board.`,
  filled: ({ count }) => ` took the ${count === 1 ? 'last empty cell' : `${count} empty cells`}.`,
};

/**
 * @param {Entry} entry
 * @param {Context} context
 * @returns {LogLine[]}
 */
export function describe({ events }, context) {
  const move = moveIn(events);
  const nameOf = (id = '') => cellsOf(context.setup).get(id)?.name;
  const words = (/** @type {GameEvent} */ event) => /** @type {Function} */ (SENTENCES[event.type])(
    { ...event, from: nameOf(event.from), to: nameOf(event.to) }, move);
  return events
    .filter(({ type }) => Object.hasOwn(SENTENCES, type))
    .map((event) => ({
      content: [context.seatLabel(Number(event.seat)), words(event)],
      style: event.type === 'knockedOut' || event.type === 'filled' ? 'major' : undefined,
    }));
}

/** @param {Entry[]} entries */
export function scoreSeries(entries) {
  return entries
    .flatMap(({ events }) => events.filter((it) => it.type === 'scored'))
    .map(({ scores }, index) => ({ label: `Move ${index + 1}`, scores }));
}
