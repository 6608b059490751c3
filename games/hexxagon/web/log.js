// What the events say: a move to draw, sentences for the log, and points for the chart.

import { plural } from 'turnkeep/ui/words.js';
import { cellsOf } from './cells.js';

/**
 * @typedef {import('turnkeep/api/types.js').Entry} Entry
 * @typedef {import('turnkeep/game-module.js').Context} Context
 * @typedef {{seat: number, from?: string, to: string, turned: string[]}} Move
 *   A clone has no `from`.
 */

/**
 * @param {any[]} events
 * @returns {Move | null}
 */
export function moveIn(events) {
  const moved = events.find(({ type }) => type === 'cloned' || type === 'jumped');
  if (!moved) return null;
  const turned = events.find(({ type }) => type === 'flipped')?.cells ?? [];
  return { seat: moved.seat, from: moved.from, to: moved.to, turned };
}

/** @param {Move | null} move */
export function turning(move) {
  return move?.turned.length ? `, turning ${plural(move.turned.length, 'piece')}` : '';
}

/** @type {Record<string, (event: any, move: Move | null) => string>} */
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
 * @returns {import('turnkeep/game-module.js').LogLine[]}
 */
export function describe({ events }, context) {
  const move = moveIn(events);
  const nameOf = (/** @type {string} */ id) => cellsOf(context.setup).get(id)?.name;
  const named = (/** @type {any} */ event) =>
    ({ ...event, from: nameOf(event.from), to: nameOf(event.to) });
  return events
    .filter(({ type }) => Object.hasOwn(SENTENCES, type))
    .map((event) => ({
      content: [context.seatLabel(event.seat), SENTENCES[event.type](named(event), move)],
      style: event.type === 'knockedOut' || event.type === 'filled' ? 'major' : undefined,
    }));
}

/** @param {Entry[]} entries */
export function scoreSeries(entries) {
  return entries
    .flatMap(({ events }) => events.filter(({ type }) => type === 'scored'))
    .map(({ scores }, index) => ({ label: `Move ${index + 1}`, scores }));
}
