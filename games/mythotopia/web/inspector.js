// A closer look at a place, a card, a kind of move or the news, and what can be done with it.

import { button } from 'turnkeep/board/controls.js';
import { h } from 'turnkeep/ui/dom.js';
import { seatClass } from 'turnkeep/ui/seats.js';
import { listed } from 'turnkeep/ui/words.js';
import { picture } from './art.js';
import { fullCard } from './cards.js';
import { aimsAt, kindOf, usesCard } from './moves.js';
import { drawWars, recap } from './news.js';
import { closeButton, panel, verbMenu } from './prompt.js';
import { verbOf } from './verbs.js';
import { drawWar } from './war.js';
import { counted, features, placesOf } from './words.js';
/** @import { Subject, Table } from './table.js' */
/** @import { Action } from './types.js' */

/** @type {Record<string, string>} */
const BORDERS = {
  open: 'Borders', hills: 'Over hills', mountains: 'Over mountains', coast: 'Coast',
};

/**
 * @param {Table} table
 * @param {(action: Action) => boolean} concerns
 * @param {{place?: string, card?: string}} start
 */
function offers(table, concerns, start) {
  if (!table.view.canAct || !table.legal) return null;
  const kinds = table.legal.filter(concerns).map(kindOf);
  if (kinds.length > 0) return h('div', { class: 'mt-verbs' }, verbMenu(table, kinds, start));
  return h('p', { class: 'soft' },
    `There is nothing to do ${start.card ? 'with it' : 'here'} just now.`);
}

/**
 * @param {Table} table
 * @param {string} key
 */
function neighbours({ setup, state }, key) {
  /** @type {(label: string, keys: string[]) => HTMLElement | false} */
  const line = (label, keys) => keys.length > 0 && h('p', null,
    h('b', null, label), ' ', listed(keys.map((other) => setup.map[other].name)));
  return h('div', { class: 'mt-section soft' },
    Object.entries(BORDERS).map(([border, label]) => line(label, setup.map[key].connection
      .filter(({ type = 'open' }) => type === border).map(({ to }) => to))),
    line('Roads to', state.map[key].roads ?? []));
}

/**
 * @param {Table} table
 * @param {string} key
 */
function inspectPlace(table, key) {
  const { setup, state, context, view } = table;
  const place = setup.map[key];
  const holding = state.map[key];
  const { owner, war, ships = [] } = holding;
  const isOwned = owner !== undefined;
  const facts = place.sea
    ? ships.map((count, seat) => count > 0 && h('li', { class: ['mt-owned', seatClass(seat)] },
        picture('ship'), context.seatLabel(seat), counted(count, 'ship')))
    : features(place, holding).map(({ art, text }) => h('li', null, picture(art), text));
  return {
    title: [place.name, ' ',
      !place.sea && h('small', null, isOwned ? context.seatLabel(owner) : 'neutral')],
    body: [
      facts.some(Boolean)
      && h('ul', { class: ['mt-facts', isOwned && `mt-owned ${seatClass(owner)}`] }, facts),
      offers(table, (action) => aimsAt(action, key), { place: key }),
      war && drawWar(context, war),
      recap(table, view.recent.filter(({ events }) => events.flatMap(placesOf).includes(key))),
      neighbours(table, key),
    ],
  };
}

/**
 * @param {Table} table
 * @param {string} card
 */
function inspectCard(table, card) {
  return {
    title: table.setup.cards[card].name,
    body: [
      fullCard(table.setup, card),
      offers(table, (action) => usesCard(action, card), { card }),
    ],
  };
}

/**
 * @param {Table} table
 * @param {string} kind
 */
function whyNot(table, kind) {
  const { obstacles } = table;
  if (Array.isArray(obstacles)) {
    return obstacles.filter((obstacle) => kindOf(obstacle) === kind)
      .map(({ detail }) => h('p', null, detail));
  }
  if (obstacles !== 'failed') return h('p', null, 'You cannot do this just now.');
  return [
    h('p', null, 'You cannot do this just now. The reason did not load.'),
    button('retry', 'Try again', () => table.explain(kind)),
  ];
}

/**
 * @param {Table} table
 * @param {string} kind
 */
function inspectVerb(table, kind) {
  const { label, description } = verbOf(table.setup, kind);
  return {
    title: label,
    body: [
      h('div', { class: 'mt-refusal mt-obstacles', role: 'status' }, whyNot(table, kind)),
      h('p', { class: 'soft' }, description),
    ],
  };
}

/**
 * @param {Table} table
 * @param {Subject['news']} news
 */
function inspectNews(table, news) {
  const [title, content] = news === 'wars'
    ? ['The wars', drawWars(table)] : ['The latest moves', recap(table, table.view.recent)];
  return { title, body: h('div', { class: 'mt-news mt-whole-news' }, content) };
}

/**
 * @param {Table} table
 * @param {Subject} subject
 */
export function drawInspector(table, subject) {
  const { place, card, verb, news } = subject;
  const parts = place ? inspectPlace(table, place)
    : card ? inspectCard(table, card)
      : verb ? inspectVerb(table, verb) : inspectNews(table, news);
  return panel({ ...parts, topic: JSON.stringify(subject), aside: closeButton(table) });
}
