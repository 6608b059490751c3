// One decision that is being answered, field by field. It touches no DOM.

import { keyOf } from './holders.js';
/** @import { Action, Choice, Field, Label, Offer } from './types.js' */

/**
 * @typedef {object} Step A field, as far as it has been filled in.
 * @property {Field} field
 * @property {Choice[]} chosen
 * @property {Label[] | null} scale The numbers, if it is a long run of them, for a stepper.
 * @property {number} number What a range stands at.
 * @property {boolean} isPointed Some of its choices lie on the table.
 * @property {boolean} isDone
 */

const NUMBERS_LISTED_MAX = 7;

/** @param {Field} field */
function scaleOf({ shape, choices }) {
  const isRun = choices.every(({ value, at, seat, barred }) =>
    typeof value === 'number' && !at && seat === undefined && !barred);
  const isLong = shape === 'one' && choices.length > NUMBERS_LISTED_MAX;
  return isLong && isRun ? choices.map(({ value }) => value) : null;
}

export class Draft {
  /** @type {Map<string, Choice[]>} By the field's name. */
  #chosen = new Map();
  /** @type {Map<string, number>} */
  #numbers = new Map();
  /** @type {Set<string>} Picks that the player has left for the next field. */
  #closed = new Set();
  /** @type {Step[]} Up to the first that is not done. */
  steps = [];

  /** @param {Offer} offer */
  constructor(offer) {
    this.offer = offer;
    this.#walk();
  }

  get isComplete() {
    return this.steps.every(({ isDone }) => isDone);
  }

  /** The steps that are likely to follow, so that room can be kept for them. */
  get stepsToCome() {
    const after = (/** @type {Field | undefined} */ field) =>
      field?.choices.find(({ barred }) => !barred)?.next ?? field?.next;
    const steps = [];
    const first = this.isComplete ? undefined : after(this.steps.at(-1)?.field);
    for (let field = first; field; field = after(field)) steps.push(this.#stepFor(field));
    return steps;
  }

  get isTouched() {
    const hasChosen = [...this.#chosen.values()].some((choices) => choices.length > 0);
    return hasChosen || this.#numbers.size + this.#closed.size > 0;
  }

  /** @returns {Action} */
  get action() {
    const fields = this.steps.map(({ field: { name, shape }, chosen, number }) => {
      const values = chosen.map(({ value }) => value);
      return [name, shape === 'range' ? number : shape === 'list' ? values : values[0]];
    });
    return { action: this.offer.action, ...Object.fromEntries(fields) };
  }

  /**
   * The latest step that has something on the table as a choice.
   * @param {string} key
   */
  find(key) {
    const found = this.steps.flatMap((step) =>
      step.field.choices.filter((each) => keyOf(each) === key).map((choice) => ({ step, choice })));
    return found.findLast(({ choice }) => !choice.barred) ?? null;
  }

  /**
   * Takes it, or puts it back. In a pick that is full, it takes the place of the earliest.
   * @param {Step} step
   * @param {Choice} choice
   */
  toggle({ field, chosen }, choice) {
    const others = chosen.filter((each) => each !== choice);
    const most = field.shape === 'list' ? (field.max ?? 1) : 1;
    const taken = others.length < chosen.length ? others : [...others, choice].slice(-most);
    this.#chosen.set(field.name, taken);
    this.#closed.delete(field.name);
    // A piece's destination does not carry over to the next piece.
    const later = this.steps.slice(this.steps.findIndex((step) => step.field === field) + 1);
    for (const step of later) if (step.isPointed) this.#chosen.delete(step.field.name);
    this.#walk();
  }

  /**
   * @param {Step} step
   * @param {number} number
   */
  setNumber({ field }, number) {
    this.#numbers.set(field.name, number);
    this.#walk();
  }

  /** @param {Step} step */
  close({ field }) {
    this.#closed.add(field.name);
    this.#walk();
  }

  /**
   * What was chosen under another earlier answer stands, if it is on offer here too.
   * @param {Field} field
   */
  #chosenIn({ name, choices }) {
    const open = choices.filter(({ barred }) => !barred);
    return (this.#chosen.get(name) ?? []).flatMap((was) =>
      open.find((each) => each === was) ??
      open.find((each) => each.value === was.value && keyOf(each) === keyOf(was)) ?? []);
  }

  /**
   * @param {Field} field
   * @returns {Step}
   */
  #stepFor(field) {
    const { name, shape, choices, min = 1, max = 1, next } = field;
    const scale = scaleOf(field);
    const isPointed = choices.some(({ at }) => at);
    const number = Math.max(min, Math.min(max, this.#numbers.get(name) ?? min));
    let chosen = this.#chosenIn(field);
    const [first, second] = choices.filter(({ barred }) => !barred);
    // The last thing on the table is left to the player, since a tap on it once chosen plays it.
    const isAlone = shape === 'one' && first && !second && (!isPointed || (first.next ?? next));
    if (chosen.length === 0 && (scale || isAlone)) chosen = [first];
    const isLeft = !next || chosen.length === max || this.#closed.has(name);
    const isDone = shape === 'range' || (chosen.length >= min && isLeft);
    return { field, chosen, scale, number, isPointed, isDone };
  }

  #walk() {
    this.steps = [];
    for (let field = this.offer.field; field;) {
      const step = this.#stepFor(field);
      this.steps.push(step);
      field = step.isDone ? (step.chosen[0]?.next ?? field.next) : undefined;
    }
  }
}
