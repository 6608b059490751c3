// Each step is an entry of its own, but the log has one line for a whole turn's steps.

/** @import { Entry, GameEvent } from './types.js' */

/**
 * The steps that an entry's line tells of, in order.
 * @param {Entry} entry One of the history, or a hint, which has the latest version's number.
 * @param {Entry[]} history
 */
export function stepsOf(entry, history) {
  const isStep = (/** @type {GameEvent} */ event) => event.type === 'stepped';
  const ending = entry.events.find((it) => it.type === 'turnEnded');
  if (!ending) return entry.events.filter(isStep);
  const earlier = history.filter((each) => each.version <= entry.version && each !== entry);
  const steps = [...earlier, entry].flatMap(({ events }) => events.filter(isStep));
  return steps.slice(Math.max(0, steps.length - ending.steps));
}
