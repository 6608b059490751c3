// What a player catches up on as their turn begins: the wars, and what the others have done.

import { h } from 'turnkeep/ui/dom.js';
import { icon } from 'turnkeep/ui/icons.js';
import { picture } from './art.js';
import { describe } from './log.js';
import { drawWar } from './war.js';
/** @import { Child } from 'turnkeep/ui/dom.js' */
/** @import { Table } from './table.js' */
/** @import { Entry } from './types.js' */

/**
 * Every war, the viewer's own first.
 * @param {Table} table
 */
function warsOf({ state, setup, view: { game: { you } } }) {
  return Object.entries(state.map)
    .flatMap(([place, { war }]) => {
      const isMine = you !== null && !!war?.sides.some(({ seat }) => seat === you);
      return war ? [{ place, war, isMine, title: `War in ${setup.map[place].name}` }] : [];
    })
    .sort((a, b) => Number(b.isMine) - Number(a.isMine));
}

/**
 * @param {Table} table
 * @param {Entry[]} entries
 */
function sentences({ context }, entries) {
  return entries.flatMap((entry) => describe(entry, context))
    .filter(({ style }) => style !== 'heading')
    .map(({ content }) => content);
}

/**
 * @param {Table} table
 * @param {Entry[]} entries
 */
export function recap(table, entries) {
  const lines = sentences(table, entries);
  const isLatest = table.view.replay || table.view.game.you === null;
  return lines.length > 0 && h('div', { class: 'mt-section mt-recap', key: 'recap' },
    h('h3', null, picture('star'), isLatest ? 'This move' : 'Since your last turn'),
    lines.map((line) => h('p', null, line)));
}

/** @param {Table} table */
export function drawWars(table) {
  return warsOf(table).map(({ place, war, title }) =>
    h('div', { class: 'mt-section', key: `war-${place}` },
      h('button', { class: 'mt-war-title', onclick: () => table.inspect({ place }) },
        picture('war'), title, icon('next')),
      drawWar(table.context, war)));
}

/** @param {Table} table */
export function drawNews(table) {
  const [wars, moves] = [drawWars(table), recap(table, table.view.recent)];
  // One who is waiting came to see what has happened, and one who is to move, what is at stake.
  return (wars.length > 0 || moves)
    && h('div', { class: 'mt-news' }, table.view.canAct ? [wars, moves] : [moves, wars]);
}

/**
 * @param {ReturnType<typeof warsOf>} wars
 * @param {number | null} you
 */
function standingIn(wars, you) {
  const mine = wars.filter(({ isMine }) => isMine);
  const won = mine.filter(({ war }) => war.winner === you).length;
  if (mine.length === 0) return wars.length === 1 ? 'You are not in it' : 'You are in none';
  if (wars.length > 1) return `You lead in ${won} of your ${mine.length}`;
  return won === 1 ? 'You are winning' : 'You are not winning';
}

/**
 * One row, for a panel with no room for both the news and the actions. Each part opens in full.
 * @param {Table} table
 */
export function drawNewsInBrief(table) {
  const wars = warsOf(table);
  const lines = sentences(table, table.view.recent);
  /** @type {(news: 'wars' | 'moves', title: Child, text: Child) => Node} */
  const part = (news, title, text) => h('button',
    { key: news, onclick: () => table.inspect({ news }) },
    h('b', { class: 'truncate' }, picture(news === 'wars' ? 'war' : 'star'), title), ' ',
    h('span', { class: 'mt-brief-text' }, text));
  return wars.length + lines.length > 0 && h('div', { class: 'mt-brief' },
    wars.length > 0 && part('wars', wars.length > 1 ? `${wars.length} wars` : wars[0].title,
      standingIn(wars, table.view.game.you)),
    lines.length > 0 && part('moves', 'Since your last turn', lines.map((line) => [line, ' '])));
}
