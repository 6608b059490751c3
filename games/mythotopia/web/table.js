// One viewer's table: the game, what they are looking at, and the move they are making. It draws
// nothing, and calls `onChange` whenever there is something new to draw.

import { CARD_STEPS, kindOf, Move } from './moves.js';
/** @import { Obstacle } from 'turnkeep/api/types.js' */
/** @import { Action, Context, PreviewReply, Services, Setup, State, View } from './types.js' */

/**
 * @typedef {{place?: string, card?: string, verb?: string, news?: 'wars' | 'moves'}} Subject
 *   One of the four.
 * @typedef {{name: string, seat?: number}} Sheet
 */

// Fewer cards always cost less. Among equals, spare the reserve, then improvements, then symbols.
const WORTH = { card: 100, reserved: 12, improvement: 4, symbol: 1 };

export class Table {
  /** @type {View} */
  view;
  /** @type {Action[] | null} Null while the list is on its way. */
  legal = null;
  /** @type {Subject | null} */
  subject = null;
  /** @type {Move | null} */
  move = null;
  /** @type {Sheet | null} */
  sheet = null;
  /** @type {PreviewReply | null} Out of date while `judging`. */
  verdict = null;
  judging = false;
  /** @type {Obstacle[] | 'asked' | 'failed' | null} For this version. */
  obstacles = null;
  /** @type {Move | null} */
  #sent = null;
  #judged = '';

  /**
   * @param {Context} context
   * @param {Services} services
   * @param {View} view
   * @param {() => void} onChange
   */
  constructor(context, services, view, onChange) {
    this.context = context;
    this.services = services;
    this.view = view;
    this.onChange = onChange;
    /** @type {Setup} */
    this.setup = context.setup;
  }

  /** @returns {State} */
  get state() {
    return this.view.game.state;
  }

  /** The viewer's own player; null for a spectator. */
  get me() {
    const { you } = this.view.game;
    return you === null ? null : this.state.players[you];
  }

  get sending() {
    return !!this.move && this.move === this.#sent;
  }

  /** With no connection there is no preview, but a legal move can still be kept for later. */
  get goesUnseen() {
    return !!this.verdict?.isOffline && !!this.move?.isListed;
  }

  get canConfirm() {
    return (!!this.verdict?.preview || this.goesUnseen) && !this.judging && !this.sending;
  }

  /** @param {View} view */
  async update(view) {
    const before = this.view;
    const position = () => JSON.stringify([this.me, this.state.turn, this.state.actionsLeft]);
    const positionBefore = position();
    this.view = view;
    const isSame = view.game.version === before.game.version && view.canAct === before.canAct;
    if (isSame && this.legal) return this.onChange();

    if (this.subject?.verb) this.subject = null;
    // A rival's choice in the draft, or a vote to pause, does not undo a half-made move.
    if (!view.canAct || position() !== positionBefore) this.#drop();
    this.legal = view.canAct ? null : [];
    this.obstacles = null;
    this.#judged = '';
    this.#changed();
    if (!view.canAct) return;
    const legal = await this.services.legal();
    // The seat to move always has a move, so an empty list is one that did not come.
    if (this.view !== view || legal.length === 0) return;
    this.legal = legal;
    if (this.move && !this.actionsOf(this.move.kind).length) this.#drop();
    this.#changed();
  }

  /** @param {string} kind */
  actionsOf(kind) {
    return (this.legal ?? []).filter((action) => kindOf(action) === kind);
  }

  /** @param {string} kind One that cannot be done now. The server is asked why. */
  async explain(kind) {
    const { version } = this.view.game;
    const isKnown = this.obstacles !== null && this.obstacles !== 'failed';
    if (!isKnown) this.obstacles = 'asked';
    this.inspect({ verb: kind });
    if (isKnown) return;
    const obstacles = await this.services.obstacles().catch(() => /** @type {const} */ ('failed'));
    if (version !== this.view.game.version) return;
    this.obstacles = obstacles;
    this.onChange();
  }

  /**
   * @param {string} kind
   * @param {{place?: string, card?: string}} [start]
   */
  begin(kind, start) {
    if (this.sending) return;
    this.#drop();
    this.move = new Move(this.actionsOf(kind), (card) => this.#worth(card), start);
    this.sheet = CARD_STEPS.includes(this.move.step ?? '') ? { name: 'choice' } : null;
    this.#changed();
  }

  /**
   * Changes the move, unless it has been sent.
   * @param {(move: Move) => void} change
   */
  edit(change) {
    if (!this.move || this.sending) return;
    change(this.move);
    this.subject = null;
    this.sheet = null;
    this.#changed();
  }

  /** @param {string | null} place */
  pickPlace(place) {
    if (place && this.move?.targets.includes(place)) return this.edit((move) => move.aim(place));
    this.inspect(place && place !== this.subject?.place ? { place } : null);
  }

  /** @param {string} card */
  pickCard(card) {
    const { move } = this;
    const isPicking = move?.list && !move.step && card !== move.played;
    if (isPicking && (move.isPaid || move.pickable.includes(card))) {
      this.edit(() => move.toggle(card));
    } else this.inspect(card === this.subject?.card ? null : { card });
  }

  /** @param {Subject | null} subject */
  inspect(subject) {
    this.subject = subject;
    this.#changed();
  }

  /** @param {Sheet | null} sheet */
  open(sheet) {
    this.sheet = sheet;
    this.#changed();
  }

  /** Stops looking at something, or else gives up the move. */
  back() {
    if (this.subject) this.subject = null;
    else if (!this.sending) this.#drop();
    this.#changed();
  }

  /** Asks again for a preview that was not given. */
  judgeAgain() {
    this.verdict = null;
    this.#changed();
  }

  async confirm() {
    const { move } = this;
    // A list of cards that is not among the legal ones may have been refused, or not been heard.
    if (this.verdict?.refusal && !this.goesUnseen) return this.judgeAgain();
    if (!move?.action || !this.canConfirm) return;
    this.#sent = move;
    this.onChange();
    const accepted = await this.services.submit(move.action);
    // The stream may have brought the new position first, and another move be under way.
    if (this.#sent === move) this.#sent = null;
    if (accepted && this.move === move) this.#drop();
    this.#changed();
  }

  #drop() {
    if (this.sheet?.name === 'choice') this.sheet = null;
    if (this.move || this.view.canAct) this.subject = null;
    this.move = null;
    this.verdict = null;
  }

  /** @param {string} card */
  #worth(card) {
    const { kind, symbols = [] } = this.setup.cards[card];
    return WORTH.card + symbols.length * WORTH.symbol
      + (kind === 'improvement' ? WORTH.improvement : 0)
      + (this.me?.reserve.includes(card) ? WORTH.reserved : 0);
  }

  #changed() {
    // The draft has one thing to do, so it needs no menu.
    if (!this.move && this.legal?.[0]?.provinces) this.move = new Move(this.legal, () => 0);
    this.#judge();
    this.onChange();
  }

  /** Asks the server what the move would do, if the move has changed. */
  async #judge() {
    const { move } = this;
    const action = move?.action;
    const asked = action ? JSON.stringify([this.view.game.version, action]) : '';
    if (asked && asked === this.#judged && (this.verdict || this.judging)) return;
    this.#judged = asked;
    this.judging = !!action;
    if (!move || !action) {
      this.verdict = null;
      return;
    }
    const verdict = await this.services.preview(action);
    if (asked !== this.#judged || !this.move) return;
    this.verdict = verdict;
    this.judging = false;
    if (!action.quantity) {
      const events = /** @type {{quantity?: number}[]} */ (verdict.preview?.events ?? []);
      this.move.most = events.find(({ quantity }) => quantity)?.quantity ?? 0;
    }
    this.onChange();
  }
}
