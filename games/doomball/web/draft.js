// Choosing an army, a unit at a time. A half-made choice is kept in the browser.

import { keepValue, kept } from 'turnkeep/app/kept.js';
import { button, stepper } from 'turnkeep/board/controls.js';
import { h } from 'turnkeep/ui/dom.js';
import { typeCard } from './cards.js';
import { factionOf } from './words.js';
/** @import { DraftLimit, Game, UnitType } from './types.js' */

/** @param {Game} game */
const keptName = ({ id, you }) => `doomball-draft.${id}.${you}`;

/** @param {Game} game As the drafting seat sees it. */
export function forgetDraft(game) {
  keepValue(keptName(game), null);
}

export class Draft {
  /** @type {UnitType[]} */
  #army = [];

  /**
   * @param {{units: UnitType[], draftLimits: DraftLimit[], factions: string[]}} setup
   * @param {Game} game As the drafting seat sees it.
   * @param {{changed: () => void, send: (units: string[]) => Promise<boolean>}} listeners
   */
  constructor({ units, draftLimits, factions }, game, listeners) {
    this.game = game;
    this.seat = game.you ?? 0;
    this.limits = draftLimits;
    this.listeners = listeners;
    this.types = units.filter(({ id }) => factionOf(id) === factions[this.seat]);
    const saved = kept(keptName(game));
    this.#army = saved?.round === game.state.round
      ? saved.units.flatMap((/** @type {string} */ id) => this.types.filter((it) => it.id === id))
      : this.#withoutChoice();
  }

  /** A level with one unit to choose from is filled already. */
  #withoutChoice() {
    return this.limits.flatMap(({ level, count }) => {
      const choices = this.types.filter((type) => type.level === level);
      return choices.length === 1 ? Array(count).fill(choices[0]) : [];
    });
  }

  /** @param {UnitType[]} army */
  #choose(army) {
    this.#army = army;
    keepValue(keptName(this.game), { round: this.game.state.round, units: this.#ids() });
    this.listeners.changed();
  }

  #ids() {
    return this.#army.map(({ id }) => id);
  }

  async #send() {
    if (await this.listeners.send(this.#ids())) forgetDraft(this.game);
  }

  /**
   * @param {UnitType} type
   * @param {DraftLimit} limit
   * @param {boolean} isFull
   */
  #row(type, limit, isFull) {
    const army = this.#army;
    const count = army.filter((each) => each === type).length;
    const remove = count > 0 && (() => this.#choose(army.toSpliced(army.indexOf(type), 1)));
    const add = !isFull && count < limit.alike && (() => this.#choose([...army, type]));
    return h('li', { key: type.id, class: count > 0 && 'chosen' }, typeCard(type, this.seat),
      stepper('doom-stepper',
        { label: `Remove ${type.name}`, take: remove },
        h('b', null, count),
        { label: `Add ${type.name}`, take: add }));
  }

  /** @param {DraftLimit} limit */
  #group(limit) {
    const { level, count, alike } = limit;
    const chosen = this.#army.filter((type) => type.level === level).length;
    return [
      h('h3', null, `Level ${level}: ${chosen} of ${count}`,
        alike < count && h('span', { class: 'soft' }, ` at most ${alike} alike`)),
      h('ul', null, this.types.filter((type) => type.level === level)
        .map((type) => this.#row(type, limit, chosen === count))),
    ];
  }

  form() {
    const { state } = this.game;
    const { length } = this.#army;
    const size = this.limits.reduce((total, { count }) => total + count, 0);
    const props = { key: `${state.round} ${this.seat}`, class: 'doom-draft' };
    return h('section', { ...props, 'aria-label': 'Your army' },
      h('h2', null,
        this.seat === state.attacker ? 'Draft an army to attack' : 'Draft an army to defend'),
      this.limits.map((limit) => this.#group(limit)),
      h('div', { class: 'doom-draft-foot' },
        h('span', { role: 'status' }, `${length} of ${size}, in secret`),
        button('draft', 'Take this army', () => this.#send(),
          { class: 'button primary', disabled: length < size })));
  }
}
