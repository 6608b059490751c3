// The viewer's hand, reserve and piles, along the foot of the table.

import { h } from 'turnkeep/ui/dom.js';
import { picture } from './art.js';
import { smallCard } from './cards.js';
import { counted } from './words.js';
/** @import { Table } from './table.js' */
/** @import { GameEvent } from './types.js' */

/**
 * What the preview says that a card pays for.
 * @param {Table} table
 * @param {string} key
 */
function purposeOf({ verdict }, key) {
  /** @type {GameEvent[]} */
  const events = verdict?.preview?.events ?? [];
  const paid = events.flatMap(({ type, cards }) => (type === 'paid' ? cards : []))
    .find(({ card }) => card === key);
  if (!paid) return null;
  if (paid.amount) return counted(paid.amount, paid.use);
  return paid.use === 'text' ? 'effect' : paid.use;
}

/**
 * @param {Table} table
 * @param {string[]} keys
 */
function cardsOf(table, keys) {
  const { move, subject, setup, state } = table;
  const picking = move?.list && move.list !== 'provinces' && !move.step ? move : null;
  const pickable = picking?.pickable ?? [];
  return keys.map((key) => {
    const isPicked = !!picking?.picked.includes(key);
    const isPlayed = key === move?.played;
    const note = isPlayed ? 'played' : isPicked ? purposeOf(table, key) ?? '✓' : null;
    return smallCard(setup, key, {
      class: [
        (isPicked || isPlayed) && 'picked',
        picking && !isPicked && !isPlayed && (pickable.includes(key) ? 'lit' : 'dimmed'),
        state.map[key]?.war && 'at-war',
      ],
      'aria-pressed': picking ? isPicked : subject?.card === key,
      key: `card-${key}`,
      'data-tip': `card:${key}`,
      onclick: () => table.pickCard(key),
    }, note ?? (state.map[key]?.war && 'at war'));
  });
}

/** @param {Table} table */
export function drawHand(table) {
  const { me, view, state } = table;
  if (!me?.hand || state.phase === 'draft') return null;
  const freeSlots = Math.max(0, me.reserveSize - me.reserveUsed);
  const openPiles = () => table.open({ name: 'player', seat: Number(view.game.you) });
  /** @type {(label: string, art: string, count: number) => HTMLElement} */
  const pile = (label, art, count) =>
    h('button', { class: 'mt-pile', key: label, onclick: openPiles },
      h('span', null, picture(art), h('b', null, count)), ' ', label);

  return [
    h('div', { class: 'mt-cards', role: 'group', 'aria-label': 'Your hand' },
      cardsOf(table, me.hand),
      me.hand.length === 0 && h('p', { class: 'mt-empty' }, 'No cards in hand')),
    h('div', { class: 'mt-cards mt-reserve', role: 'group', 'aria-label': 'Your reserve' },
      cardsOf(table, me.reserve),
      freeSlots > 0 && h('p', { class: 'mt-slot' },
        picture('chest'), h('b', null, 'Reserve'), `room for ${freeSlots}`)),
    h('div', { class: 'mt-piles' },
      pile('Deck', 'deck', me.deckCount), pile('Discards', 'discard', me.discardCount)),
  ];
}
