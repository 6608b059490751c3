// The panel for a move under way: its next question, then its outcome and the button to confirm it.

import { button, stepper, whyNoPreview } from 'turnkeep/board/controls.js';
import { h } from 'turnkeep/ui/dom.js';
import { listed } from 'turnkeep/ui/words.js';
import { picture } from './art.js';
import { fullCard } from './cards.js';
import { CARD_STEPS } from './moves.js';
import { drawOutcome } from './outcome.js';
import { panel, stockOf } from './prompt.js';
import { verbOf } from './verbs.js';
/** @import { Step } from 'turnkeep/board/controls.js' */
/** @import { Move } from './moves.js' */
/** @import { Table } from './table.js' */

/** @type {Record<string, string>} */
const SINGULARS = { armies: 'army', ships: 'ship' };

/**
 * @param {Table} table
 * @param {string} key A place or a card.
 */
function nameOf({ setup }, key) {
  return (setup.map[key] ?? setup.cards[key]).name;
}

/**
 * @param {Table} table
 * @param {Move} move
 * @param {string} step
 */
function question(table, move, step) {
  const { asks, description } = verbOf(table.setup, move.kind);
  const isPlace = step !== 'rival';
  const chips = CARD_STEPS.includes(step)
    ? button('show-cards', 'Show the cards', () => table.open({ name: 'choice' }),
        { class: 'button mt-chip' })
    : move.choices(step).map((value) => button(`chip-${value}`,
        isPlace ? nameOf(table, value) : table.context.seatLabel(value),
        () => table.edit(() => move.choose(step, value)),
        { class: 'button mt-chip', 'data-trace': isPlace && value }));
  return [
    h('p', { class: 'mt-ask' }, asks[move.steps.indexOf(step)]),
    h('div', { class: 'mt-chips' }, chips),
    h('p', { class: 'soft' }, description),
  ];
}

/**
 * @param {string} noun
 * @param {number} value
 * @param {number[]} values
 * @param {(value: number) => void} choose
 */
function amount(noun, value, values, choose) {
  /** @type {(word: string, next: number) => Step} */
  const step = (word, next) =>
    ({ label: `${word} ${noun}`, take: Number.isFinite(next) && (() => choose(next)) });
  return stepper('mt-stepper',
    step('Fewer', Math.max(...values.filter((other) => other < value))),
    h('span', null, h('b', null, value), ' ', value === 1 ? SINGULARS[noun] : noun),
    step('More', Math.min(...values.filter((other) => other > value))));
}

/**
 * @param {Table} table
 * @param {Move} move
 */
function steppers(table, move) {
  const { most, quantity, chosen } = move;
  const all = move.amounts.map((field) => amount(field, chosen[field], move.choices(field),
    (value) => table.edit(() => move.choose(field, value))));
  if (most > 1 && !table.verdict?.refusal) {
    const values = Array.from({ length: most }, (_, index) => index + 1);
    all.push(amount(chosen.sea ? 'ships' : 'armies', quantity ?? most, values, (value) =>
      table.edit(() => (move.quantity = value < most ? value : null))));
  }
  return all.length > 0 && h('div', { class: 'mt-steppers' }, all);
}

/**
 * @param {Table} table
 * @param {Move} move
 */
function price({ setup: { amounts: { pieceGold } } }, { chosen: { armies = 0, ships = 0 } }) {
  return h('p', { class: 'mt-price' }, picture('gold'),
    h('b', null, `Costs ${(armies + ships) * pieceGold} gold.`),
    ` An army or a ship is ${pieceGold} gold.`);
}

/**
 * @param {Table} table
 * @param {Move} move
 */
function review(table, move) {
  const { verdict, setup } = table;
  const { asks, description } = verbOf(setup, move.kind);
  const names = listed(move.picked.map((key) => nameOf(table, key)));
  const card = move.chosen.card ?? move.chosen.take;
  const ask = move.isPaid ? 'Pick the cards to pay with.' : asks.at(-1);
  const hasChoices = move.list || move.steps.length > 0;
  const isSelfEvident = move.action && hasChoices && !move.played;
  return [
    !move.action && h('p', { class: 'mt-ask' }, ask),
    move.list === 'provinces' && h('p', null,
      `${move.picked.length} of ${move.fewest} picked`, names.length > 0 && ': ', names),
    !isSelfEvident && h('p', { class: !move.action && 'soft' }, description),
    steppers(table, move),
    move.kind === 'buy' && price(table, move),
    h('div', { class: 'mt-verdict', 'aria-busy': table.judging },
      verdict?.refusal && h('p', { class: 'mt-refusal' },
        move.isListed ? whyNoPreview(verdict) : verdict.refusal),
      verdict?.preview && drawOutcome(table, verdict.preview)),
    card && fullCard(setup, card),
    move.isPaid && move.action && h('p', { class: 'soft' }, 'Paid with ', names, '.',
      move.ways.length > 1 && ' Pick a lit card to swap it in.'),
  ];
}

/**
 * @param {Table} table
 * @param {Move} move
 */
export function drawComposer(table, move) {
  const { step } = move;
  const { label, title } = verbOf(table.setup, move.kind);
  const hasFailed = !!table.verdict?.refusal && move.isListed && !table.goesUnseen;
  return panel({
    topic: `${move.kind} ${step}`,
    title: step || !title ? label
      : title.replace(/\{(\w+)\}/g, (_, field) => nameOf(table, move.chosen[field])),
    urgent: true,
    aside: stockOf(table),
    body: step ? question(table, move, step) : review(table, move),
    foot: [
      button('cancel', move.list === 'provinces' ? 'Start again' : 'Cancel', () => table.back(),
        { class: 'button quiet' }),
      !step && move.isPaid && move.ways.length > 1
      && button('repay', 'Other cards', () => table.edit(() => move.payAnotherWay())),
      hasFailed && button('retry', 'Try again', () => table.judgeAgain(),
        { class: 'button primary', autofocus: true }),
      !step && !hasFailed && button('confirm', 'Confirm', () => table.confirm(), {
        class: 'button primary',
        autofocus: true,
        'aria-disabled': !table.canConfirm,
        'aria-busy': table.sending,
      }),
    ],
  });
}
