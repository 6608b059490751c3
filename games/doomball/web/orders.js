// What the player is in the middle of choosing, in one position. It knows no rules: all that it
// offers is from the legal list, and all odds are from previews.

/** @import { Mark, Trace } from './board.js' */
/** @import { Action as Order, Preview, Services } from './types.js' */

const SLOW_ODDS_MS = 600;

/** @type {Order} */
export const END_TURN = { action: 'endTurn' };

export class Orders {
  /** @type {Order[]} */
  legal = [];
  /** @type {string | null} A cell, whoever or whatever is on it. */
  selected = null;
  /** @type {string | null} The cell under the mouse. */
  pointed = null;
  /** @type {string | null} The type of unit to deploy next. */
  recruit = null;
  /** @type {string | null} The type, of those that the rival has yet to deploy, to describe. */
  studied = null;
  /** @type {Order | null} It cannot be taken back, so it waits for a second tap. */
  pending = null;
  /** @type {Order | null} It was picked, but its odds have not loaded, so it is not played. */
  unchecked = null;
  /** That is why the odds last failed to load. */
  isOffline = false;
  isPassing = false;
  /** @type {Order | null} The last that was picked. Only its odds lead to anything. */
  #weighed = null;
  #isSending = false;
  #isClosed = false;
  /** @type {Promise<void> | null} An early tap waits for it. */
  #listing = null;
  /** @type {Map<Order, Promise<unknown>>} */
  #asked = new Map();
  /** @type {Map<Order, Required<Preview>>} Only moves and attacks are asked about. */
  #previews = new Map();

  /**
   * @param {Services} services
   * @param {() => void} changed
   */
  constructor(services, changed) {
    this.services = services;
    this.changed = changed;
  }

  /** @param {Orders} before The last position's, so that a unit stays in hand after its move. */
  begin(before) {
    this.#listing = this.services.legal().then((legal) => this.#takeList(legal, before));
  }

  /** The game has moved on, so a tap that still waits for a list or for odds plays nothing. */
  close() {
    this.#isClosed = true;
  }

  /**
   * @param {Order[]} legal
   * @param {Orders} before
   */
  #takeList(legal, before) {
    const mayUse = (/** @type {string | null} */ cell) => legal.some(({ from }) => from === cell);
    const units = legal.map(({ unit }) => unit ?? null);
    this.legal = legal;
    this.recruit =
      [this.recruit, before.recruit, ...units].find((id) => id && units.includes(id)) ?? null;
    this.select(this.selected ?? (mayUse(before.selected) ? before.selected : null));
  }

  /** @param {string} kind */
  ofSelected(kind) {
    return this.legal.filter(({ action, from }) => action === kind && from === this.selected);
  }

  /** What a tap on each cell would order. */
  get offers() {
    const kinds = this.isPassing ? ['passArtifact'] : ['move', 'attack'];
    return new Map([
      ...kinds.flatMap((kind) => this.ofSelected(kind)),
      ...this.legal.filter(({ action, unit }) =>
        action === 'giveArtifact' || unit === this.recruit),
    ].map((order) => [(order.to), order]));
  }

  /** The order that the panel and the arrows are about. */
  get considered() {
    return this.pending ?? this.offers.get(this.pointed ?? '') ?? null;
  }

  /** @param {Order | null} order */
  previewOf(order) {
    return order && this.#previews.get(order);
  }

  /** @param {Order} order */
  isAsking(order) {
    return this.#asked.has(order) && !this.#previews.has(order);
  }

  /** @param {Order} order */
  async #ask(order) {
    const asking = this.#asked.get(order) ?? this.services.preview(order).then((answer) => {
      const { preview } = answer;
      this.isOffline = !!answer.isOffline;
      if (preview) this.#previews.set(order, /** @type {Required<Preview>} */ (preview));
      else this.#asked.delete(order);
      this.changed();
    });
    this.#asked.set(order, asking);
    await asking;
    return this.previewOf(order);
  }

  /** @param {string | null} cell */
  select(cell) {
    this.selected = cell;
    this.#weighed = null;
    this.pending = null;
    this.unchecked = null;
    this.studied = null;
    this.isPassing = false;
    for (const attack of this.ofSelected('attack')) void this.#ask(attack);
    this.changed();
  }

  /**
   * Any question that the panel has put is dropped.
   * @param {Partial<Pick<Orders, 'selected' | 'recruit' | 'studied' | 'pending' | 'unchecked'
   *   | 'isPassing'>>} changes
   */
  set(changes) {
    this.#weighed = null;
    Object.assign(this, { studied: null, pending: null, unchecked: null }, changes);
    this.changed();
  }

  /** @param {string | null} cell */
  point(cell) {
    if (cell === this.pointed) return;
    this.pointed = cell;
    const order = this.offers.get(cell ?? '');
    if (order?.action === 'move') void this.#ask(order);
    this.changed();
  }

  /** @param {string} cell */
  async choose(cell) {
    await this.#listing;
    const order = this.offers.get(cell);
    if (!order) return this.select(cell === this.selected ? null : cell);
    const hasOdds = order.action === 'move' || order.action === 'attack';
    return order === this.pending || !hasOdds ? this.send(order) : this.weigh(order);
  }

  /**
   * Plays a move that is known to be safe. Anything else waits, with its odds, to be confirmed.
   * @param {Order} order
   */
  async weigh(order) {
    const asking = this.#ask(order);
    this.set({ unchecked: this.unchecked && order });
    this.#weighed = order;
    const slow = setTimeout(() => {
      if (this.#weighed !== order) return;
      this.unchecked = order;
      this.changed();
    }, SLOW_ODDS_MS);
    const preview = await asking;
    clearTimeout(slow);
    if (this.#weighed !== order) return;
    if (!preview) this.set({ unchecked: order });
    else if (order.action === 'move' && preview.odds.unharmed === 1) await this.send(order);
    else this.set({ pending: order });
  }

  /** How many units could still attack from where they stand. */
  get attacksLeft() {
    const attacks = this.legal.filter(({ action }) => action === 'attack');
    return new Set(attacks.map(({ from }) => from)).size;
  }

  /** @param {boolean} hasCowards Some will retreat. */
  async endTurn(hasCowards) {
    await this.#listing;
    // The list did not load, so nobody knows what would be thrown away.
    if (this.legal.length === 0) this.begin(this);
    else if (hasCowards || this.attacksLeft > 0) this.set({ pending: END_TURN });
    else await this.send(END_TURN);
  }

  /**
   * @param {Order} order
   * @returns {Promise<boolean>} Whether it was played.
   */
  async send(order) {
    if (this.#isSending || this.#isClosed) return false;
    this.#isSending = true;
    const { selected } = this;
    this.selected = order.action === 'move' ? order.to ?? null : null;
    if (await this.services.submit(order)) return true;
    this.#isSending = false;
    this.select(selected);
    return false;
  }

  /** @returns {Mark[]} */
  get marks() {
    const { offers, selected } = this;
    const ready = offers.size > 0 ? [] : new Set(this.legal.flatMap(({ from }) => from ?? []));
    const next = this.previewOf(this.considered)?.targets ?? [];
    return /** @type {Mark[]} */ ([
      ...[...ready].map((cell) => ({ cell, kind: 'ready' })),
      ...(selected ? [{ cell: selected, kind: 'selected' }] : []),
      ...next.filter((cell) => !offers.has(cell)).map((cell) => ({ cell, kind: 'next' })),
      ...[...offers].map(([cell, order]) => {
        const odds = order.action === 'attack' && this.previewOf(order)?.odds;
        return { cell, kind: order.action, note: odds && `${Math.round(100 * odds.destroyed)}%` };
      }),
    ]);
  }

  /**
   * @param {number} seat
   * @returns {Trace[]}
   */
  traces(seat) {
    const { action, from, to } = this.considered ?? END_TURN;
    const preview = this.previewOf(this.considered);
    if (!from || !to || !preview) return [];
    if (action === 'move') return [{ kind: 'move', seat, cells: [from, ...preview.path] }];
    const ways = preview.odds.drivenBack > 0 ? preview.waysBack : [];
    return /** @type {Trace[]} */ ([
      { kind: 'shot', seat, cells: [from, to] },
      ...ways.map((cell) => ({ kind: 'retreat', seat: 1 - seat, cells: [to, cell] })),
    ]);
  }
}
