// The screen that stands in for one that could not be shown.

import { Refusal } from '../api/client.js';
import { h } from '../ui/dom.js';
import { messagePage } from '../ui/page.js';
import { logInAddress, session } from './session.js';
/** @import { Visit } from './router.js' */

/**
 * A private table is not found until its player logs in, as when a notice opens another browser.
 * @param {Refusal} refusal
 * @param {Visit} visit
 * @param {Node} home
 */
function notFound({ message }, visit, home) {
  const mayLogIn = !session.user || session.user.guest;
  const logIn = mayLogIn && h('a', { class: 'button primary', href: logInAddress() }, 'Log in');
  const isOwnTable = location.pathname.startsWith('/games/') && !visit.query.has('invite');
  if (session.user || session.ban || !isOwnTable) {
    return messagePage(visit, 'help', 'Nothing here', message, [logIn, home]);
  }
  const text = 'Only its players can see a private table, and you are not logged in here.';
  return messagePage(visit, 'lock', 'Log in to open this table', text, [logIn, home]);
}

/**
 * @param {unknown} error
 * @param {Visit} visit
 */
export function failure(error, visit) {
  const home = h('a', { class: 'button', href: '/' }, 'Go to the home page');
  if (error instanceof Refusal && error.status === 404) return notFound(error, visit, home);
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
