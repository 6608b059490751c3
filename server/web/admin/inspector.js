// Any version of a game, in full or as a seat saw it. What is shown is kept in the address.

import { get, withQuery } from '../api/client.js';
import { navigate } from '../app/router.js';
import { fill, h } from '../ui/dom.js';
import { field, iconButton, input, segmented, select, workButton } from '../ui/forms.js';
import { patch } from '../ui/patch.js';
import { seatName } from '../ui/seats.js';
import { VIEWS } from './views.js';
/** @import { Query } from '../api/client.js' */
/** @import { Game } from '../api/types.js' */
/** @import { Visit } from '../app/router.js' */
/** @import { Look } from './views.js' */

/** @param {Query} changes */
function turnTo(changes) {
  const query = { ...Object.fromEntries(new URLSearchParams(location.search)), ...changes };
  navigate(withQuery(location.pathname, query), { replace: true });
}

/**
 * @param {Visit} visit
 * @param {Game} game
 */
function readAddress({ query }, game) {
  /** @type {(name: string, fallback: number) => number} */
  const versionIn = (name, fallback) =>
    Math.max(1, Math.min(Math.trunc(Number(query.get(name))) || fallback, game.version));
  const version = versionIn('version', game.version);
  const view = query.get('view') ?? '';
  return {
    view: Object.hasOwn(VIEWS, view) ? view : 'board',
    seat: query.get('seat') || null,
    version,
    from: versionIn('from', version - 1),
  };
}

/**
 * @param {Game} game
 * @param {ReturnType<typeof readAddress>} shown
 */
function controls(game, { view, seat, version, from }) {
  /** @param {{target: HTMLInputElement}} event */
  const onchange = ({ target }) => turnTo({ [target.name]: target.value || null });
  /** @type {(name: string, value: number) => HTMLInputElement} */
  const numberBox = (name, value) =>
    input(name, { type: 'number', min: 1, max: game.version, value, onchange });
  /** @type {[string, string][]} */
  const seats = game.seats.map((each) => [String(each.seat), seatName(game, each.seat)]);
  const viewer = select('seat', [['', 'An admin: everything'], ...seats], seat ?? '', { onchange });
  /** @type {(symbol: 'back' | 'next', label: string, to: number) => HTMLElement} */
  const step = (symbol, label, to) => {
    const isPast = to < 1 || to > game.version;
    return iconButton(symbol, label, () => isPast || turnTo({ version: to }), {
      'aria-disabled': isPast,
    });
  };
  return [
    h(
      'div',
      { class: 'admin-stepper' },
      step('back', 'Earlier version', version - 1),
      field(`Version, of ${game.version}`, numberBox('version', version)),
      step('next', 'Later version', version + 1),
    ),
    field('As seen by', viewer),
    view === 'changes' && field('Since version', numberBox('from', from)),
  ];
}

/**
 * @param {Visit} visit
 * @param {Game} game
 */
export function inspector(visit, game) {
  const element = h('div', { class: 'stack' });
  const bar = h('div', { class: 'admin-search' });
  const stage = h('div', { class: 'admin-stage' });
  // Each request is a line in the audit log, so none is repeated.
  /** @type {Map<string, Promise<any>>} */
  const replies = new Map();
  let leave = new AbortController();

  async function draw() {
    const shown = readAddress(visit, game);
    leave.abort();
    leave = new AbortController();
    const signal = AbortSignal.any([visit.signal, leave.signal]);
    /** @type {Look['read']} */
    const read = (part, query) => {
      const path = withQuery(`/admin/games/${game.id}${part}`, { seat: shown.seat, ...query });
      const reply = replies.get(path) ?? get(path, visit.signal);
      replies.set(path, reply);
      reply.catch(() => replies.delete(path));
      return reply;
    };
    patch(bar, controls(game, shown));
    const look = { ...shown, game, read, signal, turnTo };
    const content = await VIEWS[shown.view]
      .draw(look)
      .catch((error) => h('p', { class: 'empty' }, error.message));
    if (!signal.aborted) fill(stage, content);
  }

  function reveal() {
    /** @type {[string, string][]} */
    const names = Object.entries(VIEWS).map(([name, { title }]) => [name, title]);
    const choose = (/** @type {string} */ view) => turnTo({ view });
    fill(element, bar, segmented('Show', names, readAddress(visit, game).view, choose), stage);
    visit.onQuery = draw;
    draw();
  }

  if (visit.query.has('view') || game.status === 'finished' || game.status === 'aborted') {
    reveal();
  } else {
    const warning = [
      game.yourSeats.length > 0 && h('strong', null, 'You play in this game. '),
      'This shows hidden cards while the game is being played. Each look goes in the audit log.',
    ];
    const button = workButton('Show the secrets', reveal);
    fill(element, h('p', { class: 'soft' }, warning), h('div', { class: 'button-row' }, button));
  }
  return element;
}
