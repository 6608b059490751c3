// A move being put together. All that it offers is read from the legal list, and the server's
// preview judges the result, so nothing here knows a rule.

/** @import { Action } from './types.js' */

/** @typedef {Action & Record<string, any>} Option An action, whose fields are read by name. */

/** The fields that are chosen one after another, before any cards. */
const STEPS = ['province', 'to', 'sea', 'card', 'take', 'rival'];
const AMOUNTS = ['armies', 'ships'];
const LISTS = ['cardsUsed', 'cards', 'provinces'];

const PLACE_STEPS = ['province', 'to', 'sea'];
export const CARD_STEPS = ['card', 'take'];

/**
 * The card that an action plays for its text, if any.
 * @param {{action: string, card?: string}} action
 * @returns {string | undefined}
 */
function playedCard(action) {
  return action.action === 'playCard' ? action.card : undefined;
}

/**
 * What a player thinks of as one thing to do: an action, a structure to build, or a card's text.
 * A player's own map may have a province of the same key, so a kind is never taken for a card.
 * @param {{action: string, card?: string, structure?: string}} action Or an obstacle to one.
 * @returns {string}
 */
export function kindOf(action) {
  return action.structure ?? playedCard(action) ?? action.action;
}

/**
 * @param {Action} action
 * @param {string} card
 * @returns {boolean}
 */
export function usesCard(action, card) {
  return playedCard(action) === card || (action.cardsUsed ?? action.cards ?? []).includes(card);
}

/**
 * @param {Option} action
 * @param {string} place
 */
export function aimsAt(action, place) {
  return PLACE_STEPS.some((field) => action[field] === place);
}

/**
 * @template T
 * @param {T[]} items
 */
export function distinct(items) {
  return [...new Set(items)];
}

/** @type {(a: string[], b: string[]) => number} */
const difference = (a, b) =>
  a.filter((key) => !b.includes(key)).length + b.filter((key) => !a.includes(key)).length;

/**
 * @template T
 * @param {T[]} items
 * @param {(item: T) => number} cost
 */
function cheapestFirst(items, cost) {
  return [...items].sort((a, b) => cost(a) - cost(b));
}

export class Move {
  /** @type {Record<string, any>} */
  chosen = {};
  /** @type {string[]} The payment, or the cards or provinces that the action is about. */
  picked = [];
  /** @type {number | null} Null for as many as can be. */
  quantity = null;
  /** The pieces that the move would shift with no `quantity`, as its preview told. */
  most = 0;

  /**
   * @param {Option[]} actions The legal actions of one kind.
   * @param {(card: string) => number} worth How loath a player is to spend a card.
   * @param {{place?: string, card?: string}} [start] What was pointed at first.
   */
  constructor(actions, worth, { place, card } = {}) {
    const [first] = actions;
    this.kind = kindOf(first);
    this.played = playedCard(first);
    this.worth = worth;
    this.favourite = card;
    // A road is listed once, but may be drawn from either end.
    const turned = actions.filter(({ to }) => to).map((it) =>
      ({ ...it, province: it.to, to: it.province }));
    this.options = /** @type {Option[]} */ ([...actions, ...turned]);
    this.steps = STEPS.filter((field) => field in first && !(field === 'card' && this.played));
    this.amounts = AMOUNTS.filter((field) => actions.some((action) => action[field]));
    this.list = LISTS.find((field) => field in first);

    if (this.list === 'cards' && card && card !== this.played) this.picked = [card];
    if (this.amounts.length > 0) this.#takeAmounts(this.#favoured(actions)[0]);
    if (place && this.steps.length > 0) this.choose(this.steps[0], place);
    else this.#advance();
  }

  /** The field to choose now, if any is left. */
  get step() {
    return this.steps.find((field) => !(field in this.chosen));
  }

  get isPaid() {
    return this.list === 'cardsUsed';
  }

  /** The places chosen so far. */
  get places() {
    if (this.list === 'provinces') return this.picked;
    return PLACE_STEPS.flatMap((field) => this.chosen[field] ?? []);
  }

  /** The field that a tap on the map would choose, or change. */
  get #placeStep() {
    const steps = this.steps.filter((field) => PLACE_STEPS.includes(field));
    return steps.find((field) => !(field in this.chosen)) ?? steps.at(-1);
  }

  /** @returns {string[]} The places open to choice. */
  get targets() {
    if (this.list === 'provinces') return this.pickable;
    return this.#placeStep ? this.choices(this.#placeStep) : [];
  }

  /** @returns {string[][]} Each listed way to fill the list, the cheapest first. */
  get ways() {
    const { list } = this;
    if (!list) return [];
    /** @type {string[][]} */
    const ways = this.#matching(Object.keys(this.chosen)).map((action) => action[list]);
    return cheapestFirst(ways, (way) => way.reduce((sum, key) => sum + this.worth(key), 0));
  }

  /** The cards or provinces that are in some listed way. */
  get pickable() {
    return distinct(this.ways.flat());
  }

  /** How many must be picked before there is anything to judge. */
  get fewest() {
    if (!this.list) return 0;
    return this.isPaid ? 1 : Math.min(...this.ways.map((way) => way.length));
  }

  /** Whether the legal list has it, so that the rules cannot refuse it. */
  get isListed() {
    return !this.list || this.ways.some((way) => difference(way, this.picked) === 0);
  }

  /** @returns {Action | null} */
  get action() {
    if (this.step || this.picked.length < this.fewest) return null;
    return /** @type {Action} */ ({
      ...this.#matching(Object.keys(this.chosen))[0],
      ...(this.list && { [this.list]: this.picked }),
      ...(this.quantity && { quantity: this.quantity }),
    });
  }

  /**
   * A step's or an amount's values, given the steps before it.
   * @param {string} field
   */
  choices(field) {
    if (this.amounts.includes(field)) return distinct(this.options.map((it) => it[field] ?? 0));
    const options = this.#matching(this.steps.slice(0, this.steps.indexOf(field)));
    return distinct(this.#favoured(options).map((action) => action[field]));
  }

  /**
   * @param {string} field
   * @param {string | number} value
   */
  choose(field, value) {
    if (this.amounts.includes(field)) {
      const gap = (/** @type {Option} */ action) => this.amounts.reduce((sum, amount) =>
        sum + Math.abs((action[amount] ?? 0) - this.chosen[amount]), 0);
      const options = this.options.filter((action) => (action[field] ?? 0) === value);
      this.#takeAmounts(cheapestFirst(options, gap)[0]);
    } else {
      for (const later of this.steps.slice(this.steps.indexOf(field))) delete this.chosen[later];
      this.chosen[field] = value;
    }
    this.#advance();
  }

  /** @param {string} place One of `targets`. */
  aim(place) {
    if (this.#placeStep) this.choose(this.#placeStep, place);
    else this.toggle(place);
  }

  /**
   * Adding a card to a whole payment swaps out what it replaces. Any other change is taken as it
   * is, so that every payment can be reached, listed or not.
   * @param {string} key
   */
  toggle(key) {
    const { picked, ways } = this;
    if (picked.includes(key)) return this.#pick(picked.filter((other) => other !== key));
    const wanted = [...picked, key];
    const isWhole = this.isPaid && this.isListed;
    const swaps = isWhole ? ways.filter((way) => way.includes(key)) : [];
    this.#pick(cheapestFirst(swaps, (way) => difference(way, wanted))[0] ?? wanted);
  }

  payAnotherWay() {
    const { ways } = this;
    const index = ways.findIndex((way) => difference(way, this.picked) === 0);
    this.#pick(ways[(index + 1) % ways.length]);
  }

  /** @param {string[]} keys */
  #pick(keys) {
    this.picked = keys;
    this.quantity = null;
  }

  /** @param {Option} action */
  #takeAmounts(action) {
    for (const field of this.amounts) this.chosen[field] = action[field] ?? 0;
  }

  /** @param {string[]} fields */
  #matching(fields) {
    return this.options.filter((action) =>
      fields.every((field) => (action[field] ?? 0) === this.chosen[field]));
  }

  /**
   * Those that use the card that the move began from, if there are any.
   * @param {Option[]} actions
   */
  #favoured(actions) {
    const { favourite } = this;
    const using = favourite ? actions.filter((action) => usesCard(action, favourite)) : [];
    return using.length > 0 ? using : actions;
  }

  /** Takes a step that offers no choice, and the cheapest payment once no step is left. */
  #advance() {
    const { step, favourite = '' } = this;
    if (step) {
      if (this.isPaid) this.#pick([]);
      const choices = this.choices(step);
      if (choices.length === 1 && !CARD_STEPS.includes(step)) this.choose(step, choices[0]);
    } else if (this.isPaid) {
      const { ways } = this;
      this.#pick(ways.find((way) => way.includes(favourite)) ?? ways[0]);
    } else this.quantity = null;
  }
}
