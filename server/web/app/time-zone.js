// Gives the account the browser's time zone, for its notices, quiet hours and nights.

import { Refusal, accountSignal, get, send } from '../api/client.js';
import { keepValue, kept } from './kept.js';
import { session } from './session.js';

/** A browser that hides its zone says UTC, which is also what an account without one gets. */
export function deviceZone() {
  const { timeZone } = new Intl.DateTimeFormat().resolvedOptions();
  return timeZone && !/^(Etc\/)?(UTC|Unknown)$/.test(timeZone) ? timeZone : null;
}

/**
 * A device overrules the account only when its own zone has changed, so two that stay where they
 * are never take turns.
 * @param {string} timeZone
 */
async function report(timeZone) {
  const signal = accountSignal();
  const last = kept('timeZone');
  if (last === timeZone) return;
  const me = await get('/me', signal);
  if (me.timeZone !== timeZone && (last || !me.timeZone)) {
    await send('PATCH', '/me', { timeZone }).catch((error) => {
      // A zone that the server does not know is not sent again.
      if (!(error instanceof Refusal && error.status === 400)) throw error;
    });
  }
  if (!signal.aborted) keepValue('timeZone', timeZone);
}

let tried = '';
let reporting = Promise.resolve();

/** Never fails, and tries once on a visit for each account and zone. */
export function reportTimeZone() {
  const zone = deviceZone();
  const attempt = `${session.user?.id} ${zone}`;
  if (session.user && zone && attempt !== tried) reporting = report(zone).catch(() => {});
  tried = attempt;
  return reporting;
}

export function followTimeZone() {
  session.addEventListener('change', reportTimeZone);
  document.addEventListener('visibilitychange', () => document.hidden || reportTimeZone());
  reportTimeZone();
}
