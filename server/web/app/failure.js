// The screen that stands in for one that could not be shown.

import { Refusal, withQuery } from '../api/client.js';
import { h } from '../ui/dom.js';
import { messagePage } from '../ui/page.js';
import { session } from './session.js';

/**
 * @param {unknown} error
 * @param {import('./router.js').Visit} visit
 */
export function failure(error, visit) {
  const home = h('a', { class: 'button', href: '/' }, 'Go to the home page');
  if (error instanceof Refusal && error.status === 404) {
    const href = withQuery('/login', { next: location.pathname + location.search });
    const logIn = !session.user && h('a', { class: 'button primary', href }, 'Log in');
    return messagePage(visit, 'help', 'Nothing here', error.message, [logIn, home]);
  }
  if (error instanceof Refusal && error.code === 'removed') {
    return messagePage(visit, 'info', 'You are no longer at this table', error.message, home);
  }
  if (error instanceof Refusal && error.code === 'notAdmin') {
    return messagePage(visit, 'lock', 'For admins only', 'Your account is not an admin.', home);
  }
  if (!(error instanceof Refusal) && !visit.signal.aborted) console.warn(error);
  // A browser remembers that a module failed to load, until the page is loaded anew.
  const reload = () => location.reload();
  addEventListener('online', reload, { signal: visit.signal });
  const reason = error instanceof Refusal ? error.message : 'Check your connection, and try again.';
  const retry = h('button', { class: 'button primary', onclick: reload }, 'Try again');
  return messagePage(visit, 'info', 'This page did not load', reason, [retry, home]);
}
