// A few hints for a first game, which stay away once they have been read or dismissed.

import { fill, h } from '../../ui/dom.js';
import { icon } from '../../ui/icons.js';
import { seatMark } from '../../ui/seats.js';

/** @typedef {import('./table.js').Table} Table */

const STORAGE_KEY = 'mythotopia.hintsRead';
const LAST_HINTED_ROUND = 2;

/** @param {Table} table */
function hintsFor({ setup: { amounts }, view }) {
  return [
    ['Provinces marked ', seatMark(Number(view.game.you)),
      ` are yours, and score ${amounts.provincePoints} each. The number is their defence.`],
    `A turn is ${amounts.actions} actions, paid for with cards. `
    + 'Pick an action, a province or a card to begin.',
    'To take a province, invade it and outnumber it. '
    + 'Then end the war as the first action of a later turn.',
    'Cities, roads and castles score too. Nothing is played until you confirm it, so look around.',
  ];
}

// Storage throws where a browser is set to keep nothing; the hints then come back next time.
function wereRead() {
  try {
    return localStorage.getItem(STORAGE_KEY) !== null;
  } catch {
    return false;
  }
}

export class Hints {
  element = h('aside', { class: 'mt-hint', 'aria-label': 'Hints', hidden: true });
  #page = wereRead() ? Infinity : 0;

  /** @param {Table} table */
  show(table) {
    const { view, state, me, move, subject } = table;
    const hints = hintsFor(table);
    const isEarly = state.phase === 'play' && state.round <= LAST_HINTED_ROUND;
    this.element.hidden = !me || !isEarly || view.replay || !!(move ?? subject)
      || this.#page >= hints.length;
    if (this.element.hidden) return;

    /** @param {number} page */
    const turnTo = (page) => {
      this.#page = page;
      if (page >= hints.length) this.#remember();
      this.show(table);
    };
    const isLast = this.#page === hints.length - 1;
    const goOn = () => (isLast ? table.services.showRules() : turnTo(this.#page + 1));
    const hide = () => turnTo(Infinity);
    fill(this.element,
      h('p', { 'aria-live': 'polite' }, hints[this.#page]),
      h('button', { class: 'button quiet', 'data-key': 'on', onclick: goOn },
        isLast ? 'Rules' : 'Next'),
      h('button', { class: 'icon-button', 'aria-label': 'Hide the hints', onclick: hide },
        icon('close')));
  }

  #remember() {
    try {
      localStorage.setItem(STORAGE_KEY, 'yes');
    } catch {
      // As above.
    }
  }
}
