// What has been entered in the new-table form, which outlasts a change of game, a reload and a
// log-in.

import { keepValue, kept } from '../app/kept.js';
import { session } from '../app/session.js';

/**
 * @typedef {object} TableDraft
 * @property {string} ruleset
 * @property {string} company
 * @property {number} seatCount As it was chosen. A game or a map may allow only another.
 * @property {Record<number, import('../ui/seat-picker.js').SeatPlan>} seats Those set by hand.
 * @property {boolean} shuffleSeats
 * @property {import('./clock-fields.js').ClockPlan} clock
 * @property {Record<string, Record<string, string>>} options By ruleset, and by field.
 * @property {string} title
 * @property {boolean} isPublic
 * @property {boolean} rated
 * @property {Record<string, string>} visitor Their name, and their invitation.
 */

const NAME = 'newTable';

/** @type {Partial<TableDraft> | null} For a browser whose storage is blocked or full. */
let unkept = null;

/** @returns {Partial<TableDraft> | null} */
export function keptDraft() {
  return unkept ?? kept(NAME);
}

/** @param {Partial<TableDraft> | null} draft Null forgets it. */
export function keepDraft(draft) {
  unkept = keepValue(NAME, draft) ? null : draft;
}

/**
 * Takes a visitor's or a guest's draft along to the account that they log in to.
 * @param {() => Promise<void>} logIn
 */
export async function carryDraft(logIn) {
  const draft = !session.user || session.user.guest ? keptDraft() : null;
  if (draft) keepDraft(null);
  try {
    await logIn();
  } finally {
    if (draft) keepDraft(draft);
  }
}
