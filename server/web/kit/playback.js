// The positions between the one on show and the newest. Bots answer at once, and one action may
// lay a card and clear the trick, so without these a player would never see what was played.

import { areAlike, holdersOf, isHidden } from './holders.js';
import { prefersStillness } from './motion.js';
/** @import { Context, Game, GameEvent, Item, State, View } from './types.js' */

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
 * What to show, up to `newest`. Only that, if there is too much or it cannot be fetched.
 * @param {Game} shown
 * @param {Game} newest
 * @param {Context} context
 * @returns {Promise<Frame[]>}
 */
async function framesBetween(shown, newest, context) {
  const missed = Array.from({ length: newest.version - shown.version - 1 },
    (_, index) => shown.version + index + 1);
  const games = missed.length < VERSIONS_PLAYED_MAX &&
    (await Promise.all(missed.map((version) => context.gameAt(version))).catch(() => null));
  if (!games) return [{ game: newest, restMs: 0 }];
  return [...games, newest].flatMap((game, index) => {
    const { events, version } = game;
    const last = { game, restMs: events.some(({ item }) => item) ? MOVE_MS : 0 };
    const sweep = firstSweep(events);
    if (sweep < 0) return [last];
    const state = stateAfter((games[index - 1] ?? shown).state, events.slice(0, sweep));
    return [{ game: { ...game, state, version: version - 0.5 }, restMs: LOOK_MS }, last];
  });
}

/** @param {number} ms */
const rest = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** @param {Game} game */
const layOf = ({ state }) => JSON.stringify([state.piles, state.places]);

export class Playback {
  /** @type {Game | null} */
  shown = null;
  /** @type {View | null} */
  #view = null;
  /** @type {Promise<void> | null} */
  #running = null;
  #context;
  #onShow;

  /**
   * @param {Context} context
   * @param {(game: Game, before: Game | null) => void} onShow
   */
  constructor(context, onShow) {
    this.#context = context;
    this.#onShow = onShow;
  }

  get isBehind() {
    return this.shown?.version !== this.#view?.game.version;
  }

  /** @param {View} view */
  follow(view) {
    const [{ shown }, { game }] = [this, view];
    this.#view = view;
    const isAhead = shown && game.version > shown.version && game.you === shown.you;
    const isWatched = !view.replay && !prefersStillness() && !document.hidden;
    if (!isAhead || !isWatched || (!this.#running && layOf(game) === layOf(shown))) {
      return this.skip();
    }
    this.#onShow(shown, shown);
    this.#running ??= this.#catchUp();
  }

  skip() {
    if (this.#view) this.#show(this.#view.game);
  }

  stop() {
    this.#view = null;
  }

  /** Once the last move has been seen. */
  async settled() {
    if (!this.#running) return;
    await this.#running;
    await rest(LOOK_MS / 2);
  }

  /** @param {Game} game */
  #show(game) {
    const before = this.shown;
    this.shown = game;
    this.#onShow(game, before);
  }

  async #catchUp() {
    while (this.#view && this.shown && this.isBehind) {
      let last = this.shown;
      for (const { game, restMs } of await framesBetween(last, this.#view.game, this.#context)) {
        if (this.shown !== last || !this.#view) break;
        this.#show((last = game));
        if (this.isBehind || !this.#view.canAct) await rest(restMs);
      }
    }
    this.#running = null;
  }
}
