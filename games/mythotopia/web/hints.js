// A few hints for a first game, which stay away once they have been read or dismissed.

import { preference, remember } from 'turnkeep/app/preferences.js';
import { h } from 'turnkeep/ui/dom.js';
import { icon } from 'turnkeep/ui/icons.js';
import { seatMark } from 'turnkeep/ui/seats.js';
/** @import { Table } from './table.js' */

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

let page = Number(preference('mythotopiaHints'));

/** @param {Table} table */
export function drawHint(table) {
  const { view, state, me } = table;
  const hints = hintsFor(table);
  const isEarly = state.phase === 'play' && state.round <= LAST_HINTED_ROUND;
  if (!me || !isEarly || view.replay || page >= hints.length) return null;

  /** @param {number} next */
  const turnTo = (next) => {
    page = next;
    remember('mythotopiaHints', String(page));
    table.onChange();
  };
  const isLast = page === hints.length - 1;
  const goOn = () => (isLast ? table.services.showRules() : turnTo(page + 1));
  const hide = () => turnTo(hints.length);
  return h('div', { class: 'mt-hint', role: 'note' },
    h('p', null, hints[page]),
    h('button', { class: 'button quiet', key: 'hint', onclick: goOn },
      isLast ? 'Rules' : 'Next'),
    h('button', { class: 'icon-button', 'aria-label': 'Hide the hints', onclick: hide },
      icon('close')));
}
