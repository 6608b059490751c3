// Shows the screen for the address, and keeps Back working.

import { forgetAhead } from '../api/ahead.js';
import { Refusal, withQuery } from '../api/client.js';
import { isBrowserShortcut } from '../ui/device.js';
import { fill, h } from '../ui/dom.js';
import { closeSheets } from '../ui/feedback.js';
import { revealCurrentTab } from '../ui/page.js';
import { assetAddress } from './assets.js';
import { failure } from './failure.js';
import { session } from './session.js';
/** @import { Route } from './routes.js' */

/**
 * One stay on a screen.
 * @typedef {object} Visit
 * @property {string} id The `:id` of the route.
 * @property {URLSearchParams} query
 * @property {AbortSignal} signal Aborted on leaving.
 * @property {(title: string, isMyTurn?: boolean) => void} setTitle
 * @property {(() => void) | null} onQuery
 *   If set, is called when only the query changes, and the screen stays.
 *
 * @typedef {(visit: Visit) => Node | Promise<Node>} Screen
 */

export const main = h('main', { id: 'main', tabindex: -1 });

/** @type {{path: string, visit: Visit, leave: AbortController} | null} */
let current = null;
/** @type {Route[]} */
let routes = [];

/**
 * @param {string} title
 * @param {boolean} isMyTurn
 */
function showTitle(title, isMyTurn) {
  document.title = [isMyTurn && '● Your turn', title, 'Turnkeep'].filter(Boolean).join(' · ');
  const href = assetAddress(`icons/${isMyTurn ? 'your-turn' : 'icon'}.svg`);
  const link = document.querySelector('link[rel=icon]');
  if (link?.getAttribute('href') !== href) link?.setAttribute('href', href);
}

/** @param {string} path */
function findRoute(path) {
  for (const route of routes) {
    const match = new RegExp(`^${route.path.replace(':id', '([\\w-]+)')}/?$`).exec(path);
    if (match) return { route, id: match[1] };
  }
  return { route: null, id: '' };
}

/**
 * @param {Route | null} route
 * @param {Visit} visit
 * @param {Promise<unknown>} [ready]
 */
async function build(route, visit, ready) {
  await ready;
  if (!route) throw new Refusal(404, { detail: 'There is no page at this address.' });
  if (route.needsUser && !session.user && !visit.signal.aborted) {
    navigate(withQuery('/login', { next: location.pathname }), { replace: true });
  }
  visit.signal.throwIfAborted();
  return route.screen(visit);
}

/**
 * Builds the screen for the address anew. The old one stays in sight until then.
 * @param {Promise<unknown>} [ready] What must settle first.
 */
export async function showScreen(ready) {
  const isFirst = !current;
  if (!isFirst) forgetAhead();
  current?.leave.abort();
  closeSheets();
  const leave = new AbortController();
  const { route, id } = findRoute(location.pathname);
  /** @type {Visit} */
  const visit = {
    id,
    query: new URLSearchParams(location.search),
    signal: leave.signal,
    setTitle: (title, isMyTurn = false) => leave.signal.aborted || showTitle(title, isMyTurn),
    onQuery: null,
  };
  current = { path: location.pathname, visit, leave };
  main.setAttribute('aria-busy', 'true');
  const content = await build(route, visit, ready).catch((error) => failure(error, visit));
  if (leave.signal.aborted) return;
  fill(main, content);
  revealCurrentTab();
  main.removeAttribute('aria-busy');
  scrollTo(0, history.state?.scrollY ?? 0);
  if (!isFirst) main.focus({ preventScroll: true });
}

async function followAddress() {
  if (current?.path !== location.pathname || !current.visit.onQuery) {
    await showScreen();
    return;
  }
  closeSheets();
  current.visit.query = new URLSearchParams(location.search);
  current.visit.onQuery();
}

/**
 * Settles once the screen is drawn.
 * @param {string} address
 * @param {{replace?: boolean}} [options]
 */
export function navigate(address, { replace = false } = {}) {
  const from = location.pathname + location.search;
  if (replace || address === from) {
    history.replaceState({ from: history.state?.from }, '', address);
  } else {
    history.replaceState({ ...history.state, scrollY }, '');
    history.pushState({ from }, '', address);
  }
  return followAddress();
}

/**
 * Goes Back if that leads to the address, so that opening and closing something leaves no trail.
 * @param {string} address
 */
export function returnTo(address) {
  if (history.state?.from === address) history.back();
  else navigate(address, { replace: true });
}

/** @param {MouseEvent} event */
function followLink(event) {
  const link = event.target instanceof Element && event.target.closest('a[href]');
  const isPlain = !(event.button || event.shiftKey || isBrowserShortcut(event));
  if (!(link instanceof HTMLAnchorElement) || !isPlain || event.defaultPrevented) return;
  if (link.target || link.origin !== location.origin || link.pathname.startsWith('/api/')) return;
  event.preventDefault();
  if (link.getAttribute('href')?.startsWith('#')) {
    const target = document.getElementById(link.hash.slice(1));
    target?.focus({ preventScroll: true });
    target?.scrollIntoView();
  } else navigate(link.pathname + link.search);
}

/**
 * Settles once the first screen is drawn.
 * @param {Route[]} all
 * @param {Promise<unknown>} ready
 */
export function startRouter(all, ready) {
  routes = all;
  history.scrollRestoration = 'manual';
  addEventListener('popstate', followAddress);
  document.addEventListener('click', followLink);
  return showScreen(ready);
}
