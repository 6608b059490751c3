// A game's entries as one viewer sees them: the latest at first, and earlier ones on request.

import { get } from '../api/client.js';
/** @import { Entry } from '../api/types.js' */
/** @import { LiveGame } from './live-game.js' */

const FIRST_ENTRIES = 40;
const PAGE_LIMIT = 1000;
const MOVING_KINDS = ['started', 'action', 'resigned'];

/**
 * Whether the entry changed the position.
 * @param {Entry} entry
 */
export function isMove(entry) {
  return MOVING_KINDS.includes(entry.kind);
}

/** Fires `change` when it has more entries. */
export class History extends EventTarget {
  /** @type {Entry[]} Oldest first, with no gaps. */
  entries = [];
  #live;
  #signal;
  #after;
  #queue = Promise.resolve();

  /**
   * @param {LiveGame} live
   * @param {AbortSignal} signal
   */
  constructor(live, signal) {
    super();
    this.#live = live;
    this.#signal = signal;
    this.#after = Math.max(0, live.game.version - FIRST_ENTRIES);
  }

  get isWhole() {
    return this.#after === 0 || this.entries.some(({ kind }) => kind === 'started');
  }

  /** The entries less those that an undo or a rewind took back. */
  get standing() {
    let limit = Infinity;
    return this.entries
      .toReversed()
      .filter((entry) => {
        if (entry.version > limit) return false;
        limit = entry.restores ?? limit;
        return true;
      })
      .reverse();
  }

  /**
   * The moves since the seat last made one itself.
   * @param {number} seat
   */
  since(seat) {
    const moves = this.standing.filter((entry) => isMove(entry) && entry.kind !== 'started');
    return moves.slice(moves.findLastIndex((entry) => entry.seat === seat && !entry.auto) + 1);
  }

  catchUp() {
    return this.#inTurn(async () => {
      const after = this.#after + this.entries.length;
      return [...this.entries, ...(await this.#fetch(after, this.#live.game.version))];
    });
  }

  /** @param {number} [count] All of them, without it. */
  loadEarlier(count = Infinity) {
    return this.#inTurn(async () => {
      const after = Math.max(0, this.#after - count);
      const earlier = await this.#fetch(after, this.#after);
      this.#after = after;
      return [...earlier, ...this.entries];
    });
  }

  /** @param {() => Promise<Entry[]>} extend */
  #inTurn(extend) {
    const done = this.#queue.then(async () => {
      const entries = await extend();
      if (entries.length === this.entries.length) return;
      this.entries = entries;
      this.dispatchEvent(new Event('change'));
    });
    this.#queue = done.catch(() => {});
    return done;
  }

  /**
   * @param {number} after
   * @param {number} last
   * @returns {Promise<Entry[]>}
   */
  async #fetch(after, last) {
    if (after >= last) return [];
    const limit = Math.min(last - after, PAGE_LIMIT);
    const { items } = await get(this.#live.path('/history', { after, limit }), this.#signal);
    return items.length === 0 ? [] : [...items, ...(await this.#fetch(after + items.length, last))];
  }
}
