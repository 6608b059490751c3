// What opens over the table: the display, the victory cards, a player's goods, a choice of card.

import { h } from 'turnkeep/ui/dom.js';
import { seatClass } from 'turnkeep/ui/seats.js';
import { picture } from './art.js';
import { cardGrid, fullCard, victoryCard } from './cards.js';
import { scoreSources } from './scores.js';
import { verbOf } from './verbs.js';
import { counted } from './words.js';
/** @import { Child } from 'turnkeep/ui/dom.js' */
/** @import { Table } from './table.js' */

/** @typedef {{title: string, content: Child}} Page */

/**
 * @param {Table} table
 * @returns {Page}
 */
function display(table) {
  const { setup, state } = table;
  const draftable = table.actionsOf('draft').map(({ card }) => card);
  /** @param {string} key */
  const draft = (key) => {
    table.begin('draft');
    table.edit((move) => move.choose('card', key));
  };
  return {
    title: 'Improvements on display',
    content: [
      h('p', { class: 'soft' }, state.display.length === 0
        ? 'Every improvement has been drafted.'
        : [setup.actions.draft.description, draftable.length > 0 && ' Pick one to draft it.']),
      cardGrid(state.display.map((key) =>
        fullCard(setup, key, draftable.includes(key) ? () => draft(key) : undefined))),
    ],
  };
}

/**
 * @param {Table} table
 * @returns {Page}
 */
function choice(table) {
  const { setup, move } = table;
  const step = move?.step ?? '';
  return {
    title: verbOf(setup, move?.kind ?? 'draft').asks[0],
    content: cardGrid((move?.choices(step) ?? []).map((key) =>
      fullCard(setup, key, () => table.edit((it) => it.choose(step, key))))),
  };
}

/**
 * @param {Table} table
 * @returns {Page}
 */
function victory({ setup, state }) {
  return {
    title: 'Victory cards',
    content: [
      h('p', { class: 'soft' },
        `Each province scores ${setup.amounts.provincePoints}, and each counter its number. `,
        `The end comes within reach once ${state.emptyCardsToEnd} of these cards are empty; `,
        `so far ${state.emptyCards} ${state.emptyCards === 1 ? 'is' : 'are'}.`),
      cardGrid(Object.entries(state.victoryCards).map(([key, { counters }]) =>
        victoryCard(setup, key, counters))),
    ],
  };
}

/**
 * @param {string} title
 * @param {[art: string, label: string, value: number | string][]} rows
 */
function ledger(title, rows) {
  return h('section', null, h('h3', null, title), h('dl', { class: 'mt-ledger' },
    rows.map(([art, label, value]) =>
      h('div', null, h('dt', null, picture(art), label), h('dd', null, value)))));
}

/**
 * @param {Table} table
 * @returns {Page}
 */
function player({ setup, state, context, sheet }) {
  const seat = sheet?.seat ?? 0;
  const goods = state.players[seat];
  const { stock, pool } = goods;
  /** @type {(title: string, keys: string[] | undefined) => HTMLElement | false} */
  const pile = (title, keys) => !!keys?.length && h('section', null,
    h('h3', null, title), cardGrid(keys.map((key) => fullCard(setup, key))));
  return {
    title: context.seatName(seat),
    content: [
      h('div', { class: ['mt-ledgers mt-owned', seatClass(seat)] },
        ledger(counted(goods.score, 'point'), scoreSources(setup, state)
          .filter(({ points }) => points[seat] > 0)
          .map(({ art, label, points }) => [art, label, points[seat]])),
        ledger('In stock', [
          ['soldier', `Armies (${pool.armies} to buy)`, stock.armies],
          ['ship', `Ships (${pool.ships} to buy)`, stock.ships],
          ['town', 'Towns', stock.towns],
          ['city', 'Cities', stock.cities],
        ]),
        ledger('Cards', [
          ['hand', 'Hand', goods.handCount],
          ['chest', 'Reserve', `${goods.reserveUsed} of ${goods.reserveSize}`],
          ['deck', 'Deck', goods.deckCount],
          ['discard', 'Discards', goods.discardCount],
          ['remove', 'Removed', goods.removedCount],
        ]),
        ledger('Left for all', [
          ['road', 'Roads', state.supply.roads],
          ['castle', 'Castles', state.supply.castles],
          ['sword', 'Mercenaries', state.supply.mercenaries],
        ])),
      pile('Reserve', goods.reserve),
      pile('Deck, in no order', goods.deck),
      pile('Discards', goods.discards),
      pile('Removed from the game', goods.removed),
    ],
  };
}

/** @type {Record<string, (table: Table) => Page>} */
export const SHEETS = { display, choice, victory, player };
