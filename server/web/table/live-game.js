// One game, kept up to date, as one seat or a spectator sees it.

import { deliver, get, getTagged, withQuery } from '../api/client.js';
import { listen } from '../api/stream.js';
import { session } from '../app/session.js';

/** @typedef {import('../api/types.js').Game} Game */

/**
 * Fires `change` when `game` does, `chat` and `chatRemoved` with a line as their detail, `open` at
 * each connection, and `gone` when the game may no longer be seen.
 */
export class LiveGame extends EventTarget {
  /** @type {Game} */
  game;
  /** @type {{version: number, etag: string | null} | null} */
  #tag = null;
  #stream = new AbortController();
  #signal;

  /**
   * @param {Game} game
   * @param {string | null} invite
   * @param {AbortSignal} signal
   */
  constructor(game, invite, signal) {
    super();
    this.game = game;
    this.invite = invite;
    this.#signal = signal;
    // A stream keeps the log-in that it began with, and a visitor may become a guest to join.
    session.addEventListener('change', () => this.#listen(), { signal });
    this.#listen();
  }

  /** The seat to name in requests: only for someone with several, once they cannot be shuffled. */
  get seat() {
    const { state, yourSeats, you } = this.game;
    return state && yourSeats.length > 1 ? you : null;
  }

  get isMyTurn() {
    const { status, paused, held, toMove, yourSeats } = this.game;
    if (status !== 'active' || paused || held) return false;
    return toMove.some((seat) => yourSeats.includes(seat));
  }

  /**
   * @param {string} suffix
   * @param {import('../api/client.js').Query} [query]
   */
  path(suffix, query = {}) {
    return withQuery(`/games/${this.game.id}${suffix}`, { seat: this.seat, ...query });
  }

  /**
   * Calls `draw` now and at every change.
   * @param {(game: Game) => void} draw
   * @param {AbortSignal} signal
   */
  watch(draw, signal) {
    this.addEventListener('change', () => draw(this.game), { signal });
    draw(this.game);
  }

  /**
   * Replies and events can overtake each other, so only a later version counts.
   * @param {Game} game
   */
  accept(game) {
    const isOtherHand = this.seat !== null && game.you !== this.seat;
    if (game.version > this.game.version && !isOtherHand) this.#show(game);
  }

  /** @param {number} seat Another of the user's seats. */
  async viewAs(seat) {
    if (seat === this.game.you) return;
    const game = await get(this.path('', { seat }), this.#signal);
    if (seat === this.game.you) this.accept(game);
    else this.#show(game);
  }

  /**
   * @param {'undo' | 'pause' | 'reclaim' | 'resign' | 'join' | 'leave' | 'invite' | 'abort'} name
   * @param {object} [body]
   */
  async command(name, body) {
    this.accept((await deliver(this.path(`/${name}`), body)).body);
  }

  /**
   * Plays an action on the version that the player saw, and no later one.
   * @param {import('../api/types.js').Action} action
   */
  async act(action) {
    const { version } = this.game;
    const path = this.path('/actions');
    // The stream carries no ETag.
    const { etag } =
      this.#tag?.version === version ? this.#tag : await getTagged(this.path('', { version }));
    const reply = await deliver(path, action, etag ? { 'If-Match': etag } : {});
    this.#tag = { version: reply.body.version, etag: reply.etag };
    this.accept(reply.body);
    return /** @type {Game} */ (reply.body);
  }

  /** @param {Game} game */
  #show(game) {
    if (this.#signal.aborted) return;
    const [you, seat] = [this.game.you, this.seat];
    this.game = game;
    if (game.you !== you || this.seat !== seat) {
      this.#tag = null;
      this.#listen();
    }
    this.dispatchEvent(new Event('change'));
  }

  #listen() {
    this.#stream.abort();
    this.#stream = new AbortController();
    /** @type {Game} */
    let newest;
    const path = () => {
      const { version, status, you } = this.game;
      const invite = status === 'open' && you === null ? this.invite : null;
      return this.path('/events', { after: version, invite });
    };
    /** @type {import('../api/stream.js').Listener['onEvent']} */
    const onEvent = (name, detail) => {
      if (name === 'game') {
        // Of several versions that arrive together, only the last is drawn.
        newest = detail;
        queueMicrotask(() => this.accept(newest));
      } else this.dispatchEvent(new CustomEvent(name, { detail }));
    };
    const onRefused = () => this.dispatchEvent(new Event('gone'));
    listen({ path, onEvent, onRefused }, AbortSignal.any([this.#signal, this.#stream.signal]));
  }
}
