// The positions between the one on show and the newest. Bots answer at once, and one action may
// lay a card and clear the trick, so without these a player would never see what was played.

import { areAlike, holdersOf, isHidden } from './holders.js';
/** @import { Context, Game, GameEvent, Item, State } from './shapes.js' */

/** @typedef {{game: Game, restMs: number}} Frame */

const VERSIONS_PLAYED_MAX = 10;
const MOVE_MS = 480;
const LOOK_MS = 1100;

/**
 * The index of the first event that sweeps away what this action has laid out or shown, or -1.
 * @param {GameEvent[]} events
 */
function firstSweep(events) {
  const shown = new Set();
  return events.findIndex(({ type, from, to, at, item }) => {
    if (shown.has(type === 'moved' ? from : type !== 'changed' && at)) return true;
    const isNews = type === 'changed' ? !item?.spent : type === 'moved' && from && to;
    if (isNews && item && !isHidden(item)) shown.add(to ?? at);
    return false;
  });
}

/**
 * The state once some events have happened. They do not say which of two like items they mean.
 * @param {State} state
 * @param {GameEvent[]} events
 */
function stateAfter(state, events) {
  const next = structuredClone(state);
  const holders = holdersOf(next);
  /** @type {Set<Item>} */
  const changed = new Set();
  for (const { type, from, to, at, item } of events) {
    if (!item) continue;
    const items = holders.get(from ?? at ?? '') ?? [];
    const alike = items.findLastIndex((each) => areAlike(each, item) && !changed.has(each));
    const index = alike >= 0 ? alike : items.findIndex(isHidden);
    if (type !== 'moved') {
      if (index >= 0) changed.add((items[index] = item));
      continue;
    }
    if (index >= 0) items.splice(index, 1);
    if (to && !holders.has(to)) holders.set(to, (next.places[to] = []));
    holders.get(to ?? '')?.push(item);
  }
  return next;
}

/**
 * What to show, up to `newest`. Nothing if there is too much, or it cannot be fetched.
 * @param {Game} shown
 * @param {Game} newest
 * @param {Context} context
 * @returns {AsyncGenerator<Frame>}
 */
export async function* framesBetween(shown, newest, context) {
  const count = newest.version - shown.version;
  if (count > VERSIONS_PLAYED_MAX) return;
  const games = await Promise.all(Array.from({ length: count - 1 }, (_, index) =>
    context.gameAt(shown.version + index + 1))).catch(() => null);
  let { state } = shown;
  for (const game of games ? [...games, newest] : []) {
    const sweep = firstSweep(game.events);
    if (sweep >= 0) {
      yield { game: { ...game, state: stateAfter(state, game.events.slice(0, sweep)) }, restMs: LOOK_MS };
    }
    ({ state } = game);
    const hasMoved = game.events.some(({ item }) => item);
    yield { game, restMs: hasMoved ? MOVE_MS : 0 };
  }
}
