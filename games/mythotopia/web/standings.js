// The players with their scores, and the cards that they all compete for.

import { h, userText } from 'turnkeep/ui/dom.js';
import { seatClass, seatMark } from 'turnkeep/ui/seats.js';
import { picture } from './art.js';
import { cardArt, victoryArt } from './cards.js';
import { counted } from './words.js';
/** @import { Table } from './table.js' */

/**
 * A picture with a number beside it.
 * @param {string} art
 * @param {number} count
 * @param {string} meaning
 */
export function tally(art, count, meaning) {
  return h('span', { class: 'mt-tally', title: meaning }, picture(art, `${meaning}:`), count);
}

/** @param {Table} table */
export function drawPlayers(table) {
  const { state, view: { game }, context, setup } = table;
  return state.players.map((player, seat) => {
    const isToMove = game.toMove.includes(seat);
    const isPlaying = player.status === 'playing';
    return h('button', {
      class: ['mt-player', seatClass(seat), isToMove && 'to-move', !isPlaying && 'gone'],
      key: `player-${seat}`,
      onclick: () => table.open({ name: 'player', seat }),
    },
    h('span', { class: 'mt-player-name' },
      seatMark(seat),
      h('span', { class: 'truncate' }, userText(context.seatName(seat))),
      seat === game.you && h('span', { class: 'mt-you' }, 'you'),
      isToMove && h('span', { class: 'visually-hidden' }, 'to move')),
    h('span', { class: 'mt-score' },
      h('b', null, player.score), h('span', { class: 'visually-hidden' }, ' points')),
    h('span', { class: 'mt-player-goods mt-owned' }, !isPlaying ? player.status : [
      tally('town', player.provinces, 'Provinces'),
      tally('soldier', player.stock.armies, 'Armies in stock'),
      tally('ship', player.stock.ships, 'Ships in stock'),
      tally('hand', player.handCount, 'Cards in hand'),
      h('span', { class: 'mt-reserved' }, player.reserve.map((key) =>
        h('span', { 'data-tip': `card:${key}` },
          picture(setup.map[key]?.resource ?? cardArt(key), setup.cards[key].name)))),
    ]));
  });
}

/** @param {Table} table */
export function drawShelf(table) {
  const { state, setup } = table;
  const showVictory = () => table.open({ name: 'victory' });
  return [
    h('div', { class: 'mt-goals' }, Object.entries(state.victoryCards).map(([key, { counters }]) =>
      h('button', {
        class: ['mt-goal', counters.length === 0 && 'empty'],
        'aria-label': `${setup.victoryCards[key].name}: ${counted(counters.length, 'counter')}`,
        key: `goal-${key}`,
        'data-tip': `victory:${key}`,
        onclick: showVictory,
      }, picture(victoryArt(key)), h('b', null, counters.length)))),
    h('button', { class: 'mt-shelf-button', key: 'victory', onclick: showVictory },
      picture('star'), 'Victory'),
    h('button', {
      class: 'mt-shelf-button',
      key: 'display',
      onclick: () => table.open({ name: 'display' }),
    }, picture('draft'), 'Display'),
  ];
}
