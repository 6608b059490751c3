// The panel that says whose turn it is and what can be done, and the frame of what replaces it.

import { h } from '../../ui/dom.js';
import { icon } from '../../ui/icons.js';
import { seatClass } from '../../ui/seats.js';
import { listed } from '../../ui/words.js';
import { picture } from './art.js';
import { drawHint } from './hints.js';
import { describe } from './log.js';
import { distinct, kindOf } from './moves.js';
import { tally } from './standings.js';
import { inMenuOrder, STAPLES, verbOf } from './verbs.js';
import { drawWar } from './war.js';
import { counted } from './words.js';

/**
 * @typedef {import('../../ui/dom.js').Child} Child
 * @typedef {import('./table.js').Table} Table
 */

/** @type {Record<string, string>} */
const PHASES = { draft: 'Setting up', closing: 'The end is near', lastRound: 'Last round' };

/**
 * @param {{title: Child, aside?: Child, body: Child, foot?: Child, urgent?: boolean}} parts
 */
export function panel({ title, aside, body, foot, urgent }) {
  return [
    h('div', { class: ['mt-panel-head', urgent && 'urgent'] },
      h('h2', { tabindex: -1 }, title), aside),
    h('div', { class: 'mt-panel-body', tabindex: 0, key: 'panel-body' }, body),
    foot && h('div', { class: 'mt-panel-foot' }, foot),
  ];
}

/** @param {Table} table */
export function closeButton(table) {
  return h('button', { class: 'icon-button', 'aria-label': 'Close', onclick: () => table.back() },
    icon('close'));
}

/**
 * A button for each kind of move. One that cannot be made now explains itself.
 * @param {Table} table
 * @param {string[]} kinds
 * @param {{place?: string, card?: string}} [start]
 */
export function verbMenu(table, kinds, start) {
  const open = new Set(table.legal?.map(kindOf));
  return inMenuOrder(distinct(kinds)).map((kind) => {
    const { label, art } = verbOf(table.setup, kind);
    return h('button', {
      class: ['mt-verb', `verb-${kind}`, kind in table.setup.cards && 'from-card'],
      'aria-disabled': !open.has(kind) || null,
      key: `verb-${kind}`,
      'data-tip': `verb:${kind}`,
      onclick: () => (open.has(kind) ? table.begin(kind, start) : table.inspect({ verb: kind })),
    }, picture(art), label);
  });
}

/** @param {Table} table */
export function stockOf({ me, view }) {
  return me && h('span', { class: ['mt-stock mt-owned', seatClass(Number(view.game.you))] },
    tally('soldier', me.stock.armies, 'Armies in stock'),
    tally('ship', me.stock.ships, 'Ships in stock'));
}

/**
 * Every war, the viewer's own first.
 * @param {Table} table
 */
function wars(table) {
  const { state, setup, context, view: { game: { you } } } = table;
  return Object.entries(state.map)
    .flatMap(([place, { war }]) => {
      const isMine = you !== null && war?.sides.some(({ seat }) => seat === you);
      return war ? [{ place, war, rank: isMine ? 0 : 1 }] : [];
    })
    .sort((a, b) => a.rank - b.rank)
    .map(({ place, war }) => h('div', { class: 'mt-section' },
      h('button', {
        class: 'mt-war-title',
        key: `war-${place}`,
        onclick: () => table.inspect({ place }),
      }, picture('war'), `War in ${setup.map[place].name}`, icon('next')),
      drawWar(context, war)));
}

/**
 * @param {Table} table
 * @param {import('../../api/types.js').Entry[]} entries
 */
export function recap({ context, view }, entries) {
  const lines = entries.flatMap((entry) => describe(entry, context))
    .filter(({ style }) => style !== 'heading');
  const isLatest = view.replay || view.game.you === null;
  return lines.length > 0 && h('div', { class: 'mt-section mt-recap' },
    h('h3', null, picture('star'), isLatest ? 'This move' : 'Since your last turn'),
    lines.map(({ content }) => h('p', null, content)));
}

/** @param {Table} table */
function status({ view: { game, canAct, replay }, state, context }) {
  if (state.phase === 'over') return 'The game is over';
  if (replay && state.turn === null) return 'Choosing provinces';
  if (replay) return [context.seatLabel(Number(state.turn)), ' to move'];
  if (game.status !== 'active') return 'The game has stopped';
  if (game.paused) return 'The game is paused';
  if (canAct) return `Your turn: ${counted(state.actionsLeft, 'action')} left`;
  return ['Waiting for ', listed(game.toMove.map((seat) => context.seatLabel(seat)))];
}

/** @param {Table} table */
export function drawMenu(table) {
  const { view, state, legal, setup, me } = table;
  const news = [wars(table), recap(table, view.recent)];
  const isQuiet = !view.canAct && !news.flat().some(Boolean);
  const returning = me?.returning?.map((key) => setup.map[key].name);
  return panel({
    title: status(table),
    urgent: view.canAct,
    aside: h('span', { class: 'mt-round' }, PHASES[state.phase] ?? `Round ${state.round}`),
    body: [
      drawHint(table),
      view.canAct && h('div', { class: 'mt-verbs', 'aria-busy': !legal || null },
        legal && verbMenu(table, [...legal.map(kindOf), ...STAPLES])),
      returning && h('p', null, 'You are giving back ', listed(returning), '.'),
      news,
      isQuiet && h('p', { class: 'soft' }, 'Pick any province, card or player for a closer look.'),
    ],
  });
}
